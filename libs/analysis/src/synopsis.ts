/** Cuts a run down to counts, an arm at a time, so that no more than one arm's samples are held. */
import {
  groupsOf,
  digestOf,
  type Cell,
  type ModelState,
  type Preregistration,
  type Run,
  type Synopsis,
} from '@langbench/records';
import { isSameStratum, STRATA } from './cells';
import { talliesByProblem } from './metrics';
import type { ArmOutcomes, Outcome } from './outcomes';

/** All that a report depends on, but for the arms. */
export type Circumstances = Pick<
  Run,
  | 'campaign_id'
  | 'preregistration'
  | 'problem_set_hash'
  | 'problems'
  | 'languages'
  | 'conformance'
  | 'history'
>;

/** One arm's samples on one stratum. */
interface Slice {
  cell: Cell;
  samples: Outcome[];
  greedy: Outcome[];
  incomplete_reasons: string[];
  /** Whether these are the anchors, which their own tier has too. */
  again: boolean;
}

/** The anchors stand in as T1 where no corpus of that tier is mounted. */
export function floorProblems({ problem_set_hash, problems }: Circumstances): string[] {
  return problem_set_hash.T1 ? [] : problems.filter(({ anchor }) => anchor).map(({ id }) => id);
}

function incompleteReasons(
  run: Pick<ArmOutcomes, 'samples' | 'greedy' | 'spend_cap_hit' | 'missing_provenance'>,
  { max_infra_rate, max_truncation_rate }: Preregistration['thresholds'],
): string[] {
  const groups = [
    ['samples', run.samples.map(({ verdict }) => verdict)],
    ['greedy replies', run.greedy.map(({ verdict }) => verdict)],
    ['feedback turns', run.samples.flatMap(({ repairs }) => repairs)],
  ] as const;
  const ceilings = [
    ['infrastructure errors', 'infra_error', max_infra_rate],
    ['truncated', 'truncated', max_truncation_rate],
  ] as const;
  const excesses = groups.flatMap(([noun, turns]) =>
    ceilings.flatMap(([what, name, ceiling]) => {
      const count = turns.filter((verdict) => verdict.class === name).length;
      return count / turns.length > ceiling
        ? `${count} of ${turns.length} ${noun} were ${what}, above the preregistered rate of ${ceiling}`
        : [];
    }),
  );
  return [
    ...(run.spend_cap_hit ? ['the spend cap was reached'] : []),
    ...run.missing_provenance.map((what) => `the record lacks ${what}`),
    ...excesses,
  ];
}

function countsIn(samples: readonly Outcome[]): Cell['counts'] {
  const fresh = new Set(samples.filter((one) => one.fresh).map(({ problem }) => problem));
  return [...talliesByProblem(samples)].map(([id, { n, passed }]) => [
    id,
    n,
    passed,
    fresh.has(id),
  ]);
}

export function slicesOf(run: ArmOutcomes, circumstances: Circumstances): Slice[] {
  const floor = new Set(floorProblems(circumstances));
  return STRATA.flatMap((stratum) => {
    const again = stratum.tier === 'T1' && floor.size > 0;
    const isWithin = (sample: Outcome): boolean =>
      again
        ? floor.has(sample.problem) && sample.contaminated === stratum.contaminated
        : isSameStratum(sample, stratum);
    const samples = run.samples.filter(isWithin);
    const greedy = run.greedy.filter(isWithin);
    if (samples.length === 0) return [];
    const incomplete_reasons = incompleteReasons(
      { ...run, samples, greedy },
      circumstances.preregistration.thresholds,
    );
    const complete = incomplete_reasons.length === 0;
    const cell = { arm: run.arm, ...stratum, complete, counts: countsIn(samples) };
    return [{ cell, samples, greedy, incomplete_reasons, again }];
  });
}

export function modelStateOf(run: ArmOutcomes): ModelState {
  const { arm, model_identity, lineage, base, syntax_drift, anchors } = run;
  return {
    id: arm.model,
    identity_digest: digestOf(model_identity),
    tuned: base !== null || lineage !== null,
    base,
    syntax_drift,
    anchors,
  };
}

export function synopsisOf(run: Circumstances, models: ModelState[], cells: Cell[]): Synopsis {
  return {
    campaign_id: run.campaign_id,
    preregistration: run.preregistration,
    problems: run.problems.map(({ id, digest }) => [id, digest]),
    languages: run.languages.map(
      ({ language, toolchain_version, toolchain_digest, syntax_fingerprint }) => ({
        language,
        toolchain_version,
        toolchain_digest,
        syntax_fingerprint,
      }),
    ),
    conformance: run.conformance.map(({ language, construct, verdict }) => ({
      language,
      construct,
      class: verdict.class,
    })),
    models: groupsOf(models, ({ id }) => id).map(([first]) => first),
    cells,
  };
}

export function languageIn({ languages }: Synopsis, name: string | undefined) {
  return languages.find(({ language }) => language === name);
}

export function modelIn({ models }: Synopsis, name: string): ModelState | undefined {
  return models.find(({ id }) => id === name);
}
