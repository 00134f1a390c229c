import { dot, sum, type Vector } from '../arithmetic';
import type { Interval } from '../bootstrap';
import { logit, tQuantile, tTails } from '../distributions';
import type { Counts } from '../pass-at-k';
import { maximise, type Maximum } from './fit';
import type { Cell } from './laplace';

export interface Estimable {
  estimable: true;
  logOdds: Interval;
  /** Clustered by problem. The interval and p use this one. */
  standardError: number;
  /** What lme4 reports. It takes a problem to be equally hard in every arm, and is far too small. */
  modelError: number;
  /** Two-sided, and not yet adjusted for other claims. */
  p: number;
}

export interface NotEstimable {
  estimable: false;
  reason:
    'empty_cell' | 'passes_nothing' | 'passes_everything' | 'too_few_problems' | 'no_convergence';
  /** The reason in words, for a report. */
  why: string;
}

export interface MixedModel {
  /** The standard deviation of problems' difficulty, in log-odds. Null without convergence. */
  sigma: number | null;
  /** A weighted sum of arms' log-odds, such as `{ a: 1, b: -1 }`. */
  contrast(weights: Readonly<Record<string, number>>, confidence: number): Estimable | NotEstimable;
}

/** An arm needs this many problems with a pass, and as many with a miss, for clustered errors. */
const FEWEST_PROBLEMS = 5;

const refusal = (reason: NotEstimable['reason'], why: string): NotEstimable => ({
  estimable: false,
  reason,
  why,
});

function faultOf(name: string, counts: Counts | undefined): NotEstimable | undefined {
  const cells = [...(counts?.values() ?? [])];
  const passing = cells.filter(({ passed }) => passed > 0).length;
  const missing = cells.filter(({ n, passed }) => passed < n).length;
  if (passing + missing === 0) return refusal('empty_cell', `${name} has no samples`);
  if (passing === 0)
    return refusal('passes_nothing', `${name} passes nothing, so its log-odds are infinite`);
  if (missing === 0)
    return refusal('passes_everything', `${name} passes everything, so its log-odds are infinite`);
  const [fewer, what] = passing < missing ? [passing, 'passes'] : [missing, 'misses'];
  if (fewer >= FEWEST_PROBLEMS) return undefined;
  return refusal(
    'too_few_problems',
    `${name} ${what} on only ${fewer} of its problems, and clustered errors need ${FEWEST_PROBLEMS}`,
  );
}

/** In order of problem, so that the order of samples cannot move a result. */
function cellsByProblem(arms: readonly Counts[]): Cell[][] {
  const problems = new Set(arms.flatMap((counts) => [...counts.keys()]));
  return [...problems].toSorted().map((problem) =>
    arms.flatMap((counts, arm) => {
      const count = counts.get(problem);
      return count?.n ? [{ arm, n: count.n, passed: count.passed }] : [];
    }),
  );
}

/**
 * Whether no two arms each pass where the other misses, not even an arm and itself. Difficulty then
 * explains every verdict and σ is infinite (Albert and Anderson 1984), though Laplace's
 * approximation would still show a maximum.
 */
function isSeparated(problems: readonly Cell[][]): boolean {
  const beats = new Set<string>();
  for (const cells of problems)
    for (const a of cells.filter(({ passed }) => passed > 0))
      for (const b of cells.filter(({ n, passed }) => passed < n)) {
        beats.add(`${a.arm} ${b.arm}`);
        if (beats.has(`${b.arm} ${a.arm}`)) return false;
      }
  return true;
}

function pooledLogOdds(counts: Counts): number {
  const cells = [...counts.values()];
  return logit(sum(cells.map(({ passed }) => passed)) / sum(cells.map(({ n }) => n)));
}

const times = (matrix: number[][], vector: Vector): number[] =>
  matrix.map((row) => dot(row, vector));

/**
 * Each problem's score, for the sandwich (Liang and Zeger 1986). A problem pulls the fit towards
 * itself, which shrinks its score; undoing that to first order gives nearly the jackknife (Mancl
 * and DeRouen 2001).
 */
function correctedScores({ shares, covariance }: Maximum): Vector[] {
  return shares.map(({ score, addInformation }) => {
    const corrected = score.slice();
    addInformation(times(covariance, score), corrected);
    return corrected;
  });
}

/**
 * Fits `pass ~ arm + (1 | problem)`. With an arm for each model × language × condition that was
 * run, this is the full factorial model, whose every coefficient is a contrast of arms; so a
 * condition that only one language has needs no special care. An arm that no contrast may use is
 * still fitted, unless its log-odds are infinite, when it says nothing of the others.
 */
export function fitMixedModel(arms: ReadonlyMap<string, Counts>): MixedModel {
  const names = [...arms.keys()]
    .filter((name) => Number.isFinite(pooledLogOdds(arms.get(name)!)))
    .toSorted();
  const fitted = names.map((name) => arms.get(name)!);
  const problems = cellsByProblem(fitted);
  const separated = isSeparated(problems);
  const maximum = separated ? null : maximise(problems, [...fitted.map(pooledLogOdds), 1]);
  const scores = maximum ? correctedScores(maximum) : [];
  const failure = separated
    ? "the problems' difficulty explains every verdict, so its spread is infinite"
    : "Newton's method found no maximum of the likelihood";

  function contrast(
    weights: Readonly<Record<string, number>>,
    confidence: number,
  ): Estimable | NotEstimable {
    const used = new Map(Object.entries(weights).filter(([, weight]) => weight !== 0));
    if (used.size === 0) throw new RangeError('A contrast needs an arm whose weight is not 0');
    const fault = [...used.keys()].map((name) => faultOf(name, arms.get(name))).find(Boolean);
    if (fault) return fault;
    if (!maximum) return refusal('no_convergence', `the mixed model did not converge: ${failure}`);

    const vector = [...names.map((name) => used.get(name) ?? 0), 0];
    const point = dot(vector, maximum.parameters);
    const direction = times(maximum.covariance, vector);
    const moves = scores.map((score) => dot(score, direction));
    const modelError = Math.sqrt(dot(vector, direction));
    // Clustering can only add doubt, so a smaller error is chance (Angrist and Pischke 2009, ch. 8).
    const standardError = Math.max(Math.sqrt(dot(moves, moves)), modelError);
    const df = Math.min(...[...used.keys()].map((name) => arms.get(name)!.size)) - 1;
    const margin = tQuantile((1 + confidence) / 2, df) * standardError;
    return {
      estimable: true,
      logOdds: { point, low: point - margin, high: point + margin },
      standardError,
      modelError,
      p: tTails(point / standardError, df),
    };
  }

  return { sigma: maximum && Math.abs(maximum.parameters.at(-1)!), contrast };
}
