/** Phi: the correlation between two verifiers' errors. It is null if either always errs, or never. */
import { fsum } from 'd3-array';
import type { Decisions } from './matrix';

/** Neumaier's compensated sum, which is Python's `sum` from 3.12 on. */
function sum(length: number, term: (index: number) => number): number {
  let total = 0;
  let lost = 0;
  for (let index = 0; index < length; index++) {
    const value = term(index);
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
  }
  return total + lost;
}

/** Summed row by row as IDKMesh does, since its last digit enters the plan's digest. */
export function phi(a: Decisions, b: Decisions): number | null {
  const n = a.errs.length;
  function covariation(x: Decisions, y: Decisions): number {
    const meanX = x.errors.length / n;
    const meanY = y.errors.length / n;
    return sum(n, (row) => (x.errs[row]! - meanX) * (y.errs[row]! - meanY));
  }
  const spread = Math.sqrt(covariation(a, a) * covariation(b, b));
  return spread === 0 ? null : covariation(a, b) / spread;
}

/** The same but for rounding, from how often each errs and both do. It is for resamples. */
export function phiOfCounts(n: number, a: number, b: number, both: number): number | null {
  const spread = Math.sqrt(a * (n - a) * b * (n - b));
  return spread === 0 ? null : (n * both - a * b) / spread;
}

/** The mean of those that could be measured, summed exactly. */
export function meanOf(values: readonly (number | null)[]): number | null {
  const measured = values.filter((value) => value !== null);
  return measured.length === 0 ? null : fsum(measured) / measured.length;
}

export function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((a, index) => items.slice(index + 1).map((b): [T, T] => [a, b]));
}
