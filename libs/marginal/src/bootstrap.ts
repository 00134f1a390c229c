/** The percentile bootstrap over rows, with the draws that Python's `random.Random(seed)` gives. */
import { ascending, quantileSorted } from 'd3-array';
import { MersenneTwister19937 } from 'random-js';
import { z } from 'zod';
import { Integer, whole } from './fields';
import type { RowSet } from './matrix';

export const FEWEST_ROWS = 5;

const BETWEEN = 'must be a number between 0 and 1, such as 0.95';

export const Bootstrap = z.strictObject({
  replicates: whole(100, 100_000),
  seed: Integer,
  confidence_level: z.number(BETWEEN).gt(0, BETWEEN).lt(1, BETWEEN),
});
export type Bootstrap = z.infer<typeof Bootstrap>;

/** How many of the rows that were drawn are in the set. */
export type Counter = (rows: RowSet) => number;

export const EVERY_ROW: Counter = (rows) => rows.length;

/** Gives what `randrange(n)` would. */
export function indices(seed: bigint, n: number): () => number {
  const key: number[] = [];
  for (let rest = seed < 0n ? -seed : seed; rest > 0n || key.length === 0; rest >>= 32n)
    key.push(Number(BigInt.asIntN(32, rest)));
  const generator = MersenneTwister19937.seedWithArray(key);
  const spareBits = Math.clz32(n);
  return () => {
    for (;;) {
      const index = generator.next() >>> spareBits;
      if (index < n) return index;
    }
  };
}

function weightOf(rows: RowSet, times: Int32Array): number {
  let total = 0;
  for (let at = 0; at < rows.length; at++) total += times[rows[at]!]!;
  return total;
}

/**
 * Measures each resample of n rows, or none if the rows are too few. A resample is kept as how
 * often each row was drawn, so a count costs only as much as its set is large.
 */
export function resample<T>(
  n: number,
  { replicates, seed }: Bootstrap,
  measure: (count: Counter) => T,
): T[] {
  if (n < FEWEST_ROWS) return [];
  const draw = indices(seed, n);
  const times = new Int32Array(n);
  return Array.from({ length: replicates }, () => {
    times.fill(0);
    for (let drawn = 0; drawn < n; drawn++) times[draw()]!++;
    const counts = new Map<RowSet, number>();
    return measure((rows) => {
      if (!counts.has(rows)) counts.set(rows, weightOf(rows, times));
      return counts.get(rows)!;
    });
  });
}

export const Interval = z.strictObject({
  point: z.number().nullable(),
  ci_low: z.number().nullable(),
  ci_high: z.number().nullable(),
  replicates_used: whole(0),
  replicates_undefined: whole(0),
});
export type Interval = z.infer<typeof Interval>;

/** Replicates in which the statistic is undefined are counted, and left out. */
export function interval(
  point: number | null,
  replicates: readonly (number | null)[],
  { confidence_level }: Bootstrap,
): Interval | null {
  if (replicates.length === 0) return null;
  const values = replicates.filter((value) => value !== null).sort(ascending);
  const tail = (1 - confidence_level) / 2;
  return {
    point,
    ci_low: quantileSorted(values, tail) ?? null,
    ci_high: quantileSorted(values, 1 - tail) ?? null,
    replicates_used: values.length,
    replicates_undefined: replicates.length - values.length,
  };
}

export const Resampling = z.strictObject({
  method: z.string(),
  sampling_unit: z.literal('non_probe_candidate_row'),
  confidence_level: Bootstrap.shape.confidence_level,
  replicates: Bootstrap.shape.replicates,
  seed: Integer,
  non_probe_candidates: whole(2),
  min_candidates_for_inference: whole(0),
  sufficient_for_inference: z.boolean(),
});

export const METHOD =
  'candidate-level nonparametric bootstrap (percentile interval, linear interpolation)';

export function resampling(
  method: string,
  n: number,
  bootstrap: Bootstrap,
): z.infer<typeof Resampling> {
  return {
    method,
    sampling_unit: 'non_probe_candidate_row',
    ...bootstrap,
    non_probe_candidates: n,
    min_candidates_for_inference: FEWEST_ROWS,
    sufficient_for_inference: n >= FEWEST_ROWS,
  };
}

export const TOO_FEW_ROWS = `Fewer than ${FEWEST_ROWS} rows are not probes, which is too few to infer from.`;
