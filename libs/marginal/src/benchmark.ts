/** Picks on the design rows, and then measures each pick on rows that played no part in it. */
import { InputError } from '@langbench/records';
import { addOne, votersIn } from './add-one';
import type { Config } from './config';
import { listed } from './ids';
import { readMatrix, sizeOf, type Matrix } from './matrix';
import { selectionPlan } from './plan';
import { madeBy } from './reports';
import type { Addition, BenchmarkReport, HoldoutResult, Selection } from './reports';

export interface Benchmark {
  report: BenchmarkReport;
  /** Each candidate on the design rows, which the report's format has no place for. */
  design: Addition[];
}

function assertComparable(design: Matrix, holdout: Matrix, verifiers: string[]): void {
  for (const key of ['gate_id', 'evidence_class', 'quorum'] as const) {
    const [ours, theirs] = [holdout, design].map((matrix) => JSON.stringify(matrix[key]));
    if (ours !== theirs)
      throw new InputError(
        `${holdout.place}: ${key} is ${ours}, but ${theirs} in ${design.place}; both splits must have the same`,
      );
  }
  for (const matrix of [design, holdout]) votersIn(matrix, verifiers);

  const idsOf = ({ rows, probes }: Matrix): string[] => [...rows, ...probes].map(({ id }) => id);
  const seen = new Set(idsOf(design));
  const leaked = idsOf(holdout).filter((id) => seen.has(id));
  if (leaked.length > 0)
    throw new InputError(
      `${holdout.place}: shares rows with ${design.place}: ${listed(leaked)}; keep each row in one split`,
    );
}

function resultOf(selection: Selection, held: Addition | undefined): HoldoutResult {
  const evaluated = held?.status === 'measured' ? 'evaluated' : 'evaluated_with_unresolved_metrics';
  return {
    strategy: selection.strategy,
    selection_status: selection.status,
    selected_verifier_id: selection.selected_verifier_id,
    status: held ? evaluated : 'not_evaluated',
    holdout_candidate_status: held?.status ?? null,
    panel_error_delta: held?.panel_error_delta ?? null,
    delta_effective_votes: held?.delta_effective_votes ?? null,
    standalone_accuracy: held?.standalone_accuracy ?? null,
    mean_error_correlation_with_current_panel:
      held?.mean_error_correlation_with_current_panel ?? null,
    uncertainty: held?.uncertainty ?? null,
    probe_effect: held?.probe_effect ?? null,
    warnings: held?.warnings ?? [
      'The design rows gave no pick, and nothing was tried in its place.',
    ],
  };
}

export function benchmark(config: Config): Benchmark {
  const { files, digest, design_matrix, holdout_matrix, ...rules } = config;
  const design = readMatrix(files.design);
  const holdout = readMatrix(files.holdout);
  assertComparable(design, holdout, [...rules.verifier_families.keys()]);

  const analysis = addOne(design, rules);
  const plan = selectionPlan(analysis, rules);

  const picks = plan.selectors.flatMap(({ selected_verifier_id }) => selected_verifier_id ?? []);
  const held = addOne(holdout, { ...rules, candidate_verifier_ids: picks }).candidates;

  const { current_verifier_ids, candidate_verifier_ids } = plan;
  const ids = [...current_verifier_ids, ...candidate_verifier_ids];
  const split = (path: string, matrix: Matrix) => ({
    matrix: path,
    input_digest_sha256: matrix.digest,
    ...sizeOf(matrix),
  });
  const report: BenchmarkReport = {
    schema: 'marginal-evidence-benchmark-report-v0.1',
    benchmark_id: rules.benchmark_id,
    gate_id: design.gate_id,
    evidence_class: design.evidence_class,
    authority: 'diagnostic_only',
    analysis: {
      current_verifier_ids,
      candidate_verifier_ids,
      verifier_families: new Map(ids.map((id) => [id, rules.verifier_families.get(id)!])),
      random_seed: rules.random_seed,
      bootstrap: rules.bootstrap,
      selection_rule_version: plan.rule_version,
    },
    splits: { design: split(design_matrix, design), holdout: split(holdout_matrix, holdout) },
    selection_plan: plan,
    holdout_results: plan.selectors.map((selection) =>
      resultOf(
        selection,
        held.find(({ id }) => id === selection.selected_verifier_id),
      ),
    ),
    warnings: [...analysis.warnings, 'The holdout played no part in any pick.'],
    provenance: {
      ...madeBy('marginal-evidence-benchmark'),
      config_digest_sha256: digest,
      selection_plan_digest_sha256: plan.digest_sha256,
    },
  };
  return { report, design: analysis.candidates };
}
