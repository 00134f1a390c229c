/**
 * A verdict matrix. IDKMesh calls both a judged item and a verifier that might be added a
 * candidate; here the first is a row.
 */
import { shown } from '@langbench/files';
import { z } from 'zod';
import { readDocument } from './document';
import { EvidenceClass, keyed, Name, real } from './fields';
import { absent, objector, ONCE_WELL_FORMED, repeated } from './ids';

const MOST_VERIFIERS = 500;

const Vote = z.enum(['accept', 'reject']);

const Row = z
  .object({
    id: Name,
    ground_truth: Vote,
    probe: z.boolean().default(false).describe('Planted as known to be bad, and counted apart.'),
    probe_kind: Name.optional(),
  })
  .refine(({ probe, ground_truth }) => !probe || ground_truth === 'reject', {
    path: ['ground_truth'],
    error: 'must be "reject", since a probe is known to be bad',
  })
  .refine(({ probe, probe_kind }) => probe || probe_kind === undefined, {
    path: ['probe_kind'],
    error: 'is only for probes; remove it, or set "probe": true',
  });

export const MatrixFile = z
  .object({
    gate_id: Name,
    evidence_class: EvidenceClass,
    quorum: real(z.number().min(0).lt(1))
      .default(0.5)
      .describe('A panel accepts when more than this share of it does.'),
    candidates: z.array(Row).describe('The rows. At least two are not probes.'),
    verifiers: z
      .array(z.object({ id: Name, verdicts: keyed(Vote).describe('One for each row, by its id.') }))
      .min(1, 'needs at least one verifier')
      .max(MOST_VERIFIERS, `may hold at most ${MOST_VERIFIERS} verifiers`),
  })
  .superRefine(({ candidates: rows, verifiers }, context) => {
    const object = objector(context);
    const ids = rows.map(({ id }) => id);
    object(['candidates'], 'repeats an id', repeated(ids));
    object(['verifiers'], 'repeats an id', repeated(verifiers.map(({ id }) => id)));
    if (rows.filter(({ probe }) => !probe).length < 2) {
      const message = 'needs at least two rows that are not probes';
      context.addIssue({ code: 'custom', path: ['candidates'], message });
    }
    const known = new Set(ids);
    for (const [index, { verdicts }] of verifiers.entries()) {
      const path = ['verifiers', index, 'verdicts'];
      object(path, 'has no verdict on these rows', absent(known, verdicts));
      object(path, 'names rows that are not in candidates', absent(verdicts.keys(), known));
    }
  }, ONCE_WELL_FORMED);

export type Row = z.infer<typeof Row>;

/** Where the rows that something holds of are, among those that are not probes. */
export type RowSet = Int32Array;

function rowsWhere(length: number, holds: (row: number) => unknown): RowSet {
  const rows: number[] = [];
  for (let row = 0; row < length; row++) if (holds(row)) rows.push(row);
  return Int32Array.from(rows);
}

/** What a verifier decides, or a panel. */
export interface Decisions {
  /** 1 for each row that it accepts, and likewise for probes. */
  accepts: Uint8Array;
  breaches: Uint8Array;
  /** 1 for each row on which it differs from the ground truth. */
  errs: Uint8Array;
  errors: RowSet;
}

export function decisions(rows: Row[], accepts: Uint8Array, breaches: Uint8Array): Decisions {
  const errs = accepts.map((vote, row) => vote ^ Number(rows[row]!.ground_truth === 'accept'));
  return { accepts, breaches, errs, errors: rowsWhere(rows.length, (row) => errs[row]) };
}

export interface Voter extends Decisions {
  id: string;
}

export interface Matrix extends Pick<
  z.infer<typeof MatrixFile>,
  'gate_id' | 'evidence_class' | 'quorum'
> {
  /** Its file, for messages. */
  place: string;
  digest: string;
  /** Those that are not probes. Only they enter a panel's statistics. */
  rows: Row[];
  probes: Row[];
  verifiers: Voter[];
}

export function readMatrix(file: string): Matrix {
  const { candidates, verifiers, ...head } = readDocument(file, MatrixFile);
  const rows = candidates.filter(({ probe }) => !probe);
  const probes = candidates.filter(({ probe }) => probe);
  const voters = verifiers.map(({ id, verdicts }) => {
    const votes = (some: Row[]): Uint8Array =>
      new Uint8Array(some.map((row) => Number(verdicts.get(row.id) === 'accept')));
    return { id, ...decisions(rows, votes(rows), votes(probes)) };
  });
  return { ...head, place: shown(file), rows, probes, verifiers: voters };
}

export function sizeOf({ rows, probes }: Matrix) {
  return { non_probe_candidates: rows.length, probe_candidates: probes.length };
}
