/** Candidates in company share one process, which saves starting one for each. */
import type { Limits } from '@langbench/records';
import { halves, inTurn } from './batch';

/** In company a program gets a small share of its time. One that needs more is run alone. */
export function shareSeconds({ cpu_seconds }: Limits): number {
  return cpu_seconds / 20;
}

export function companyLimits(limits: Limits, size: number): Limits {
  return { ...limits, cpu_seconds: limits.cpu_seconds + size * shareSeconds(limits) };
}

/**
 * Shares one process among many items without letting one decide another's result. An item is run
 * alone if `together` gives undefined for it, or stops short at it. If it gives undefined for the
 * lot, as when the process hit a limit, each half is tried again.
 */
export async function sharingAProcess<T, R>(
  items: readonly T[],
  together: (items: readonly T[]) => Promise<(R | undefined)[] | undefined>,
  alone: (item: T) => Promise<R>,
): Promise<R[]> {
  if (items.length <= 1) return inTurn(items, alone);
  const results = await together(items);
  const retry = (some: readonly T[]): Promise<R[]> => sharingAProcess(some, together, alone);
  if (!results) return (await inTurn(halves(items), retry)).flat();
  const reached = items.slice(0, results.length + 1);
  return [
    ...(await inTurn(reached, (item, index) => results[index] ?? alone(item))),
    ...(await retry(items.slice(reached.length))),
  ];
}
