import { dot, mean, sum, tidy } from './arithmetic';
import { clusterBootstrap, type Interval, type Resampling } from './bootstrap';
import { signFlip } from './exact-tests';
import { passAtK, type Counts } from './pass-at-k';
import { noiseOf, resolutionFloor, type Noise, type Sensitivity } from './power';
import { tango } from './score-intervals';

/** One k serves every arm of a comparison. `alpha` and `power` set the floor, and nothing else. */
export interface Plan extends Resampling, Sensitivity {
  k: number;
}

export interface Comparison {
  /** How many problems every arm has k samples of. No others count. */
  problems: number;
  /** Each arm's pass@k on those problems, in the order given. */
  rates: number[];
  difference: Interval;
  /** Two-sided, and not yet adjusted for other claims. */
  p: number;
  /** The minimum detectable difference. Null where the problems are too few to detect any. */
  floor: number | null;
  noise: Noise;
  /** `mcnemar` goes with Tango's interval, and `sign_flip` with the bootstrap's. */
  test: 'mcnemar' | 'sign_flip';
}

type Finding = 'higher' | 'lower' | 'unresolved';

/** Many pairs of arms share a floor, and finding it is the slow part of a comparison. */
const floors = new Map<string, number | null>();

function floorOf(problems: number, noise: Noise, plan: Plan): number | null {
  const key = [problems, noise.reversals, noise.step, plan.alpha, plan.power].join();
  if (!floors.has(key)) floors.set(key, resolutionFloor(problems, noise, plan));
  return floors.get(key)!;
}

/** Adds up the arms' pass@k with these signs, problem by problem, and tests the mean against 0. */
function contrast(arms: readonly Counts[], signs: number[], plan: Plan): Comparison | null {
  const shared = [...arms[0]!.keys()]
    .filter((problem) => arms.every((arm) => (arm.get(problem)?.n ?? 0) >= plan.k))
    .toSorted();
  if (shared.length === 0) return null;
  const rates = shared.map((problem) =>
    arms.map((arm) => passAtK(arm.get(problem)!.n, arm.get(problem)!.passed, plan.k)),
  );
  const differences = rates.map((row) => tidy(dot(row, signs)));
  const isPassOrFail = arms.length === 2 && rates.every((row) => row.every(Number.isInteger));
  const count = (sign: number): number => differences.filter((value) => value === sign).length;
  const widest = sum(signs.filter((sign) => sign > 0));
  const noise = noiseOf(differences);
  return {
    problems: shared.length,
    rates: arms.map((_, arm) => mean(rates.map((row) => row[arm]!))),
    difference: isPassOrFail
      ? tango({ onlyA: count(1), onlyB: count(-1) }, shared.length, plan.confidence)
      : clusterBootstrap(differences, plan, [-widest, widest]),
    p: signFlip(differences),
    floor: floorOf(shared.length, noise, plan),
    noise,
    test: isPassOrFail ? 'mcnemar' : 'sign_flip',
  };
}

/** a − b in pass@k. Null where the arms share no problem. */
export function comparePaired(a: Counts, b: Counts, plan: Plan): Comparison | null {
  return contrast([a, b], [1, -1], plan);
}

/** (a − b) − (c − d) in pass@k. Null where the four arms share no problem. */
export function differenceOfDifferences(
  [a, b]: readonly [Counts, Counts],
  [c, d]: readonly [Counts, Counts],
  plan: Plan,
): Comparison | null {
  return contrast([a, b, c, d], [1, -1, -1, 1], plan);
}

/** A finding needs both a difference that reaches the floor and an adjusted p within alpha. */
export function findingOf(
  { difference, floor }: Pick<Comparison, 'difference' | 'floor'>,
  adjustedP: number,
  alpha: number,
): Finding {
  const isResolved = floor !== null && Math.abs(difference.point) >= floor;
  if (!isResolved || alpha === 0 || adjustedP > alpha) return 'unresolved';
  return difference.point > 0 ? 'higher' : 'lower';
}
