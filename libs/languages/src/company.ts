/** Candidates in company share one process, which saves starting one for each. */
import { verdict, type Limits, type Verdict } from '@langbench/records';
import { halves, inTurn, isVerdict } from './batch';

/** In company a program gets a small share of its time. One that needs more is run alone. */
export function shareSeconds({ cpu_seconds }: Limits): number {
  return cpu_seconds / 20;
}

export function companyLimits(limits: Limits, size: number): Limits {
  return { ...limits, cpu_seconds: limits.cpu_seconds + size * shareSeconds(limits) };
}

/** In place of a result. Whoever sent the batch is to send this item again, in a batch of one. */
const PUT_OFF = verdict('infra_error', 'was put off, and not run');

export function isPutOff(result: object): boolean {
  return isVerdict(result) && result.class === PUT_OFF.class && result.detail === PUT_OFF.detail;
}

/**
 * Shares one process among many items without letting one decide another's result. An item is run
 * alone if `together` gives undefined for it, or stops short at it. If it gives undefined for the
 * lot, as when the process hit a limit, each half is tried again.
 *
 * Endless programs cluster on a few problems. So once one has timed out, the others that must run
 * alone are put off, and every worker can take some of them.
 */
export function sharingAProcess<T, R extends object>(
  all: readonly T[],
  together: (items: readonly T[]) => Promise<(R | undefined)[] | undefined>,
  alone: (item: T) => Promise<R>,
): Promise<(R | Verdict)[]> {
  let timedOut = false;
  async function single(item: T): Promise<R | Verdict> {
    if (timedOut) return PUT_OFF;
    const result = await alone(item);
    timedOut = isVerdict(result) && result.class === 'timeout';
    return result;
  }

  async function share(items: readonly T[]): Promise<(R | Verdict)[]> {
    if (items.length <= 1) return inTurn(items, single);
    const results = await together(items);
    if (!results) return (await inTurn(halves(items), share)).flat();
    const reached = items.slice(0, results.length + 1);
    return [
      ...(await inTurn(reached, (item, index) => results[index] ?? single(item))),
      ...(await share(items.slice(reached.length))),
    ];
  }
  return share(all);
}
