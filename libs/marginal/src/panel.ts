/** Verifiers that decide together, by vote. */
import { sum } from 'd3-array';
import { EVERY_ROW, type Counter } from './bootstrap';
import { meanOf, pairsOf, phi } from './correlation';
import { effectiveVotes, isCensored, MOST_VOTES } from './effective-votes';
import { decisions, type Decisions, type Matrix, type Voter } from './matrix';

export interface Panel extends Decisions {
  members: Voter[];
  quorum: number;
}

/** A tie rejects. */
export function panelOf({ rows, probes, quorum }: Matrix, members: Voter[]): Panel {
  const vote = (on: 'accepts' | 'breaches', length: number): Uint8Array =>
    new Uint8Array(length).map((_, at) =>
      Number(members.reduce((votes, one) => votes + one[on][at]!, 0) > quorum * members.length),
    );
  const decided = decisions(rows, vote('accepts', rows.length), vote('breaches', probes.length));
  return { members, quorum, ...decided };
}

export function accuracyOf({ errors, errs }: Decisions, count = EVERY_ROW): number {
  return 1 - count(errors) / errs.length;
}

export interface Standing {
  error: number;
  /** The mean of its members'. */
  accuracy: number;
  votes: number | null;
}

export function standingOf(panel: Panel, count: Counter = EVERY_ROW): Standing {
  const error = count(panel.errors) / panel.errs.length;
  const accuracy = meanOf(panel.members.map((one) => accuracyOf(one, count)))!;
  return { error, accuracy, votes: effectiveVotes(error, accuracy, panel.quorum) };
}

export interface Appraisal extends Standing {
  correlation: number | null;
  unmeasuredPairs: number;
  /** Kish's effective sample size. */
  heuristic: number | null;
  /** The effective votes that no number of such verifiers would pass. */
  ceiling: number | 'unbounded' | null;
  warnings: string[];
}

function ceilingOf(correlation: number | null, accuracy: number): Appraisal['ceiling'] {
  if (correlation === null || accuracy <= 0.5) return null;
  if (correlation <= 0) return 'unbounded';
  return effectiveVotes(correlation * (1 - accuracy), accuracy, 0.5);
}

/** The warnings whose condition holds. */
export function raised(...warnings: [holds: boolean, text: string][]): string[] {
  return warnings.filter(([holds]) => holds).map(([, text]) => text);
}

export function appraise(panel: Panel): Appraisal {
  const { members, breaches } = panel;
  const standing = standingOf(panel);
  const size = members.length;
  const breached = sum(breaches);
  const phis = pairsOf(members).map(([a, b]) => phi(a, b));
  const correlation = meanOf(phis);
  const heuristic =
    correlation !== null && correlation > 0 ? size / (1 + (size - 1) * correlation) : null;
  const ceiling = ceilingOf(correlation, standing.accuracy);

  const warnings = members
    .filter((one) => accuracyOf(one) <= 0.5)
    .map(({ id }) => `${JSON.stringify(id)} is right no more often than a coin.`);
  warnings.push(
    ...raised(
      [
        size > 1 && correlation === null,
        'Error correlation is unknown: no two verifiers are both sometimes right and sometimes wrong.',
      ],
      [
        standing.votes === null,
        'Effective votes are undefined: no panel of independent voters who beat chance compares with this one.',
      ],
      [
        isCensored(standing.votes),
        `Effective votes are censored: read ${MOST_VOTES} as "at least ${MOST_VOTES}".`,
      ],
      [
        heuristic !== null && typeof ceiling === 'number' && heuristic > ceiling,
        'The heuristic claims more independent votes than this accuracy and correlation allow.',
      ],
      [breached > 0, `The panel accepts ${breached} of ${breaches.length} known-bad probes.`],
    ),
  );
  const unmeasuredPairs = phis.filter((value) => value === null).length;
  return { ...standing, correlation, unmeasuredPairs, heuristic, ceiling, warnings };
}
