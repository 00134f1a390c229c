import { dot, sum } from './arithmetic';
import { binomialCdf, normalCdf } from './distributions';
import type { Discordant } from './score-intervals';

/** The most steps into which the largest difference is divided. */
const FINEST_GRID = 200;
/** Past this many differing problems, the normal limit stands in for the count of sign patterns. */
const MOST_COUNTED = 1000;

/** Two-sided exact McNemar (1947) test. Only discordant pairs carry evidence. */
function mcnemar({ onlyA, onlyB }: Discordant): number {
  return Math.min(1, 2 * binomialCdf(Math.min(onlyA, onlyB), onlyA + onlyB, 0.5));
}

/**
 * Sizes as whole numbers: in exact proportion if they lie on a grid, as c/n does, and else rounded.
 * Rounding is blind to signs, so the test stays exact.
 */
function onGrid(sizes: readonly number[]): number[] {
  const largest = sizes.reduce((a, b) => Math.max(a, b));
  const isWhole = (value: number): boolean => Math.abs(value - Math.round(value)) < 1e-6;
  let steps = 1;
  while (steps < FINEST_GRID && !sizes.every((size) => isWhole((steps * size) / largest))) steps++;
  return sizes.map((size) => Math.round((steps * size) / largest));
}

/** The chance that the weights, each kept on the toss of a coin, add up to at most `limit`. */
function chanceOfAtMost(limit: number, weights: readonly number[]): number {
  const chances = new Float64Array(limit + 1).fill(1, 0, 1);
  for (const weight of weights)
    for (let total = limit; total >= 0; total--)
      chances[total] = (chances[total]! + (total >= weight ? chances[total - weight]! : 0)) / 2;
  return sum([...chances]);
}

/**
 * Two-sided paired permutation test (Fisher 1935): were the arms alike, each problem's difference
 * could as well have had the other sign. On single attempts it is McNemar's test. All 2ⁿ patterns
 * are counted, not sampled, so p can be as small as a long series of claims demands.
 */
export function signFlip(differences: readonly number[]): number {
  const moved = differences.filter((difference) => difference !== 0);
  if (moved.length === 0) return 1;
  const weights = onGrid(moved.map(Math.abs));
  const forA = sum(weights.filter((_, index) => moved[index]! > 0));
  const forB = sum(weights) - forA;
  if (weights.every((weight) => weight === 1)) return mcnemar({ onlyA: forA, onlyB: forB });
  const tail =
    moved.length > MOST_COUNTED
      ? normalCdf((1 - Math.abs(forA - forB)) / Math.sqrt(dot(weights, weights)))
      : chanceOfAtMost(Math.min(forA, forB), weights);
  return Math.min(1, 2 * tail);
}
