import { digestOf, type ArmScore, type Report } from '@langbench/records';
import { stratumOf } from './cells';
import { changesOf } from './changes';
import { estimandsOf } from './estimands';
import { trendThrough } from './history';
import { diagnosticsOf, errorsIn, featuresOf } from './hurts';
import { liftOf } from './lift';
import { metricsOf, secondaryMetricsOf } from './metrics';
import type { ArmOutcomes } from './outcomes';
import { floorProblems, modelStateOf, slicesOf, synopsisOf, type Circumstances } from './synopsis';

function caveatsOf({ arm, settings_refused, syntax_drift, anchors }: ArmOutcomes): string[] {
  return [
    settings_refused.length > 0 &&
      `refuses ${settings_refused.join(' and ')}, and was sampled without`,
    syntax_drift && 'was trained on another syntax',
    anchors?.drifted && 'has drifted since the campaign before',
  ].flatMap((caveat) => (caveat ? [`${arm.model} ${caveat}`] : []));
}

/** All that a report needs of one arm. It holds none of its samples. */
export function scoreArm(run: ArmOutcomes, circumstances: Circumstances) {
  const { preregistration } = circumstances;
  const slices = slicesOf(run, circumstances);
  return {
    id: run.arm.id,
    model: modelStateOf(run),
    contextSize: run.context_characters,
    caveats: caveatsOf(run),
    problems: new Set(run.samples.map(({ problem }) => problem)),
    cells: slices.map(({ cell }) => cell),
    errors: slices
      .filter(({ again }) => !again)
      .map(({ cell, samples }) => errorsIn(cell, samples)),
    scores: slices.map(({ cell, samples, greedy, incomplete_reasons }): ArmScore => ({
      arm: run.arm,
      ...stratumOf(cell),
      ...metricsOf(samples, preregistration.analysis),
      ...secondaryMetricsOf(samples, greedy, preregistration),
      incomplete_reasons,
    })),
  };
}
type ScoredArm = ReturnType<typeof scoreArm>;

/** The report is a function of what the run holds, so anyone can compute it again. */
export function scoreRun(
  arms: readonly ScoredArm[],
  circumstances: Circumstances,
): Omit<Report, 'not_run' | 'coverage' | 'compiler_faults'> {
  const { campaign_id, preregistration, problems, history } = circumstances;
  const today = synopsisOf(
    circumstances,
    arms.map(({ model }) => model),
    arms.flatMap(({ cells }) => cells),
  );
  const errors = arms.flatMap((arm) => arm.errors);
  const heldOut = new Set(
    problems.flatMap(({ id, training_eligible }) => (training_eligible ? [] : id)),
  );
  return {
    schema_version: 1,
    campaign_id,
    preregistration_digest: digestOf(preregistration),
    previous_campaign_id: history.campaigns.at(-1)?.campaign_id ?? null,
    changes: changesOf(today, history),
    ...estimandsOf({ today, history, heldOut }),
    problems: new Set(arms.flatMap((arm) => [...arm.problems])).size,
    n: preregistration.sampling.n,
    confidence: preregistration.analysis.confidence,
    power: preregistration.analysis.power,
    arms: arms.flatMap(({ scores }) => scores),
    floor_problems: floorProblems(circumstances),
    caveats: [...new Set(arms.flatMap(({ caveats }) => caveats))],
    run_complete: today.cells.length > 0 && today.cells.every(({ complete }) => complete),
    lift: liftOf(today, new Map(arms.map(({ id, contextSize }) => [id, contextSize]))),
    diagnostics: diagnosticsOf(errors),
    features: featuresOf(
      errors.map(({ cell }) => cell),
      problems,
    ),
    trend: trendThrough(today, history.trend).filter(({ points }) => points.length > 1),
    conflict_of_interest: preregistration.conflict_of_interest,
  };
}
