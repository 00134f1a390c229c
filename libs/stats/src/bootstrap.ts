import { mean, tidy } from './arithmetic';
import { normalCdf, tQuantile } from './distributions';
import { binomialDraws, seeded } from './random';

export interface Interval {
  point: number;
  low: number;
  high: number;
}

export interface Resampling {
  confidence: number;
  replicates: number;
  seed: number;
}

/** With fewer problems than this off the commonest value, resampling shows too little doubt. */
const ENOUGH_TO_RESAMPLE = 5;

/** Linear interpolation between order statistics (Hyndman and Fan's type 7). */
function quantile(sorted: Float64Array, probability: number): number {
  const position = (sorted.length - 1) * probability;
  const below = sorted[Math.floor(position)]!;
  const above = sorted[Math.ceil(position)]!;
  return below + (above - below) * (position % 1);
}

/** Each distinct value with its number of problems, in an order that the input's cannot change. */
function frequencies(values: readonly number[]): { value: number; count: number }[] {
  const counts = new Map<number, number>();
  for (const value of values.map(tidy)) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].toSorted(([a], [b]) => a - b).map(([value, count]) => ({ value, count }));
}

/**
 * A resample is a multinomial draw of how often each distinct value comes up. Rates take few
 * values, so this costs little more for many problems than for few.
 */
function resampledMeans(values: readonly number[], { replicates, seed }: Resampling): Float64Array {
  const n = values.length;
  const random = seeded(seed);
  let pool = n;
  const groups = frequencies(values).map(({ value, count }) => {
    const timesIn = binomialDraws(count / pool, random);
    pool -= count;
    return { value, timesIn };
  });
  return Float64Array.from({ length: replicates }, () => {
    let total = 0;
    let draws = n;
    for (const { value, timesIn } of groups) {
      const times = timesIn(draws);
      total += times * value;
      draws -= times;
    }
    return total / n;
  }).sort();
}

/**
 * The mean of one value per problem, with an interval from resampling whole problems: the samples
 * of one problem are not independent trials. It is the expanded percentile interval (Hesterberg
 * 2015, arXiv:1411.5279), since the plain one is too narrow on few problems.
 */
export function clusterBootstrap(
  values: readonly number[],
  resampling: Resampling,
  [least, most]: readonly [number, number] = [0, 1],
): Interval {
  const point = mean(values);
  const n = values.length;
  const tail = (1 - resampling.confidence) / 2;
  const expanded = n > 1 ? normalCdf(Math.sqrt(n / (n - 1)) * tQuantile(tail, n - 1)) : 0;
  const means = resampledMeans(values, resampling);
  const low = quantile(means, expanded);
  const high = quantile(means, 1 - expanded);
  if (frequencies(values).every(({ count }) => n - count >= ENOUGH_TO_RESAMPLE))
    return { point, low, high };

  // As much as this share of problems could have gone unseen in n draws (Clopper and Pearson's
  // bound for none in n), and could score anything.
  const unseen = 1 - tail ** (1 / n);
  return {
    point,
    low: Math.min(low, point - (point - least) * unseen),
    high: Math.max(high, point + (most - point) * unseen),
  };
}
