/** Holm's (1979) adjusted p-values, in the order given. They hold under any dependence. */
export function holm(pValues: readonly number[]): number[] {
  const ascending = [...pValues.entries()].toSorted(([, a], [, b]) => a - b);
  const adjusted = [...pValues];
  let highest = 0;
  for (const [rank, [index, p]] of ascending.entries()) {
    highest = Math.max(highest, Math.min(1, (pValues.length - rank) * p));
    adjusted[index] = highest;
  }
  return adjusted;
}

interface Spending {
  /** The chance of any false finding in the whole series. */
  alpha: number;
  /** After this many looks, half of alpha is spent. */
  halfway: number;
}

interface Look {
  /** Which distinct change this is, from 1. */
  look: number;
  /** The level at which to test. For a rerun it is 0: the first result stands. */
  alpha: number;
  rerun: boolean;
}

/**
 * The level for each test of an endless series, given what each one tested, oldest first. After t
 * looks, alpha·t / (t + halfway) is spent, which never reaches alpha; so Bonferroni's inequality
 * bounds the chance of any false finding, however the looks depend on each other (Foster and Stine
 * 2008, "alpha-spending").
 */
export function spendAlpha(changes: readonly string[], { alpha, halfway }: Spending): Look[] {
  const spentAfter = (looks: number): number => (alpha * looks) / (looks + halfway);
  const looks = new Map<string, number>();
  return changes.map((change) => {
    const rerun = looks.has(change);
    const look = looks.get(change) ?? looks.size + 1;
    looks.set(change, look);
    return { look, alpha: rerun ? 0 : spentAfter(look) - spentAfter(look - 1), rerun };
  });
}
