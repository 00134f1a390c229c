/** Ways through a batch of candidates that keep its order. */
import type { Verdict } from '@langbench/records';

export const isVerdict = (value: object): value is Verdict => 'class' in value;

/** A sandbox takes one job at a time. */
export async function inTurn<T, R>(
  items: readonly T[],
  work: (item: T, index: number) => R | Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (const [index, item] of items.entries()) results.push(await work(item, index));
  return results;
}

/** Takes those that have no verdict yet through the next step, all at once. */
export async function carryOn<T extends object, R>(
  items: readonly (T | Verdict)[],
  step: (open: T[]) => Promise<R[]>,
): Promise<(R | Verdict)[]> {
  const results = await step(items.filter((item): item is T => !isVerdict(item)));
  return items.map((item) => (isVerdict(item) ? item : results.shift()!));
}

export function halves<T>(items: readonly T[]): T[][] {
  const middle = Math.ceil(items.length / 2);
  return [items.slice(0, middle), items.slice(middle)];
}
