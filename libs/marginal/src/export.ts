/** Writes verdicts as the three files of a benchmark, which IDKMesh can read too. */
import { join } from 'node:path';
import { writeJson } from '@langbench/files';
import { CONFIG_SCHEMA } from './config';
import type { Matrix } from './matrix';

export interface Judged {
  id: string;
  /** The ground truth. */
  good: boolean;
  /** Makes the row a probe. */
  probe_kind?: string | undefined;
  acceptedBy: ReadonlySet<string>;
}

interface Evidence extends Pick<Matrix, 'evidence_class' | 'quorum'> {
  name: string;
  /** Of every verifier. Those that are not current are the candidates. */
  families: ReadonlyMap<string, string>;
  current: readonly string[];
  /** Its seed also serves the random selector. */
  bootstrap: { replicates: number; seed: number; confidence_level: number };
  design: readonly Judged[];
  holdout: readonly Judged[];
}

const vote = (accepts: boolean): string => (accepts ? 'accept' : 'reject');

/** Gives the path of the config. */
export function writeBenchmark(folder: string, evidence: Evidence): string {
  const { name, evidence_class, quorum, families, current, bootstrap } = evidence;
  const verifiers = [...families.keys()];
  for (const split of ['design', 'holdout'] as const) {
    const rows = evidence[split];
    writeJson(join(folder, `${split}.json`), {
      gate_id: name,
      evidence_class,
      quorum,
      candidates: rows.map(({ id, good, probe_kind }) => ({
        id,
        ground_truth: vote(good),
        ...(probe_kind && { probe: true, probe_kind }),
      })),
      verifiers: verifiers.map((id) => ({
        id,
        verdicts: Object.fromEntries(rows.map((row) => [row.id, vote(row.acceptedBy.has(id))])),
      })),
    });
  }
  const config = join(folder, 'config.json');
  writeJson(config, {
    schema: CONFIG_SCHEMA,
    benchmark_id: name,
    design_matrix: 'design.json',
    holdout_matrix: 'holdout.json',
    current_verifier_ids: current,
    candidate_verifier_ids: verifiers.filter((id) => !current.includes(id)),
    verifier_families: Object.fromEntries(families),
    random_seed: bootstrap.seed,
    bootstrap,
  });
  return config;
}
