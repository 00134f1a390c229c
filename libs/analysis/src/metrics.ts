import { VerdictClass, type ArmScore, type Preregistration } from '@langbench/records';
import { mean, passRate, sum } from '@langbench/stats';
import type { Outcome, Ruling } from './outcomes';
import { passAt1, resamplingOf, type Bootstrap } from './plan';

interface Judged {
  problem: string;
  verdict: Ruling;
}

export type Metrics = Pick<ArmScore, 'samples' | 'pass_at_k' | 'compile_rate' | 'verdicts'>;

interface Tally {
  n: number;
  passed: number;
  compiled: number;
}

/** In order of problem, so that the order of samples cannot move a result. */
export function talliesByProblem(samples: readonly Judged[]): Map<string, Tally> {
  const tallies = new Map<string, Tally>();
  for (const { problem, verdict } of samples) {
    if (verdict.class === 'infra_error') continue;
    const tally = tallies.get(problem) ?? { n: 0, passed: 0, compiled: 0 };
    if (tally.n++ === 0) tallies.set(problem, tally);
    tally.passed += Number(verdict.class === 'pass');
    tally.compiled += Number(verdict.compiled);
  }
  return new Map([...tallies.keys()].toSorted().map((problem) => [problem, tallies.get(problem)!]));
}

/** Infrastructure errors are counted, and left out of every denominator. Nothing else is. */
export function metricsOf(
  samples: readonly Judged[],
  analysis: Bootstrap & Pick<Preregistration['analysis'], 'k'>,
): Metrics {
  const tallies = [...talliesByProblem(samples).values()];

  const verdicts = Object.fromEntries(
    VerdictClass.options.map((name) => [name, 0]),
  ) as Metrics['verdicts'];
  for (const { verdict } of samples) verdicts[verdict.class] += 1;

  return {
    samples: samples.length,
    pass_at_k: analysis.k.map((k) => ({
      k,
      problems: tallies.filter(({ n }) => n >= k).length,
      estimate: passRate(tallies, { ...resamplingOf(analysis), k }),
    })),
    compile_rate: passAt1(
      tallies.map(({ n, compiled }) => ({ n, passed: compiled })),
      analysis,
    ),
    verdicts,
  };
}

function reportedTurns(allowed: number): number[] {
  return allowed === 0 ? [] : [...[1, 3].filter((turns) => turns < allowed), allowed];
}

/** What was spent on misses counts too. Null where nothing passed, or any reply was not measured. */
function perSuccess(samples: readonly Outcome[], unit: 'tokens' | 'cost_usd') {
  const judged = samples.filter(({ verdict }) => verdict.class !== 'infra_error');
  const passes = judged.filter(({ verdict }) => verdict.class === 'pass').length;
  const amounts = judged.map((sample) => sample[unit]);
  return passes > 0 && amounts.every((amount) => amount !== null) ? sum(amounts) / passes : null;
}

function brierOf(samples: readonly Outcome[]): ArmScore['brier'] {
  const errors = samples
    .filter(({ confidence, verdict }) => confidence !== null && verdict.class !== 'infra_error')
    .map(({ confidence, verdict }) => (confidence! - Number(verdict.class === 'pass')) ** 2);
  return errors.length > 0 ? { score: mean(errors), samples: errors.length } : null;
}

/** What only a campaign measures, since it has the replies and may ask for more. */
export function secondaryMetricsOf(
  samples: readonly Outcome[],
  greedy: readonly Outcome[],
  { sampling, analysis }: Preregistration,
) {
  const rateOf = (judged: readonly Judged[]) =>
    passAt1(talliesByProblem(judged).values(), analysis);
  // Only a miss has a turn to lose, so leaving its sample out would raise the rate.
  const after = (turns: number): Judged[] =>
    samples.map(({ problem, verdict, repairs }) => ({
      problem,
      verdict: repairs.slice(0, turns).findLast((turn) => turn.class !== 'infra_error') ?? verdict,
    }));
  return {
    greedy: rateOf(greedy),
    after_turns: reportedTurns(sampling.feedback_turns).map((turns) => ({
      turns,
      estimate: rateOf(after(turns)),
    })),
    tokens_per_success: perSuccess(samples, 'tokens'),
    cost_per_success_usd: perSuccess(samples, 'cost_usd'),
    brier: brierOf(samples),
  };
}
