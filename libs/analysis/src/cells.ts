import { Tier, type Arm, type Cell, type Stratum } from '@langbench/records';
import type { Counts } from '@langbench/stats';

export const STRATA: Stratum[] = [false, true].flatMap((contaminated) =>
  Tier.options.map((tier) => ({ tier, contaminated })),
);

export function stratumOf({ tier, contaminated }: Stratum): Stratum {
  return { tier, contaminated };
}

export function isSameStratum(a: Stratum, b: Stratum): boolean {
  return a.tier === b.tier && a.contaminated === b.contaminated;
}

export type Place = Stratum & { arm: Arm };

export function isSamePlace(a: Place, b: Place): boolean {
  return a.arm.id === b.arm.id && isSameStratum(a, b);
}

export function countsOf({ counts }: Cell, only?: ReadonlySet<string>): Counts {
  const kept = only ? counts.filter(([problem]) => only.has(problem)) : counts;
  return new Map(kept.map(([problem, n, passed]) => [problem, { n, passed }]));
}

/** Those that were written after the model's cutoff. */
export function freshIn({ counts }: Cell): Set<string> {
  return new Set(counts.filter(([, , , fresh]) => fresh).map(([problem]) => problem));
}

/** A language, a condition and a stratum: where the arms of every model are taken together. */
export function settingOf({ arm: { language, condition }, tier, contaminated }: Place) {
  return { language, condition, tier, contaminated };
}
