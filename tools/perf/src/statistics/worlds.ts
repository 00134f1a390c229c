/** Made-up problems whose true pass rates are known. */
import { binomialDraws, logistic } from '@langbench/stats';
import type { Counts, Random } from '@langbench/stats';

const { PI, cos, floor, log, sqrt } = Math;

/** Standard deviations, in log-odds. */
export interface Spread {
  problem: number;
  /** How much a problem's difficulty varies from arm to arm. */
  problemByArm: number;
}

/** From lme4's fit of `(1 | problem) + (1 | problem:arm)` to the rows that `multiplEArms` reads. */
export const MULTIPL_E: Spread = { problem: 5.7, problemByArm: 3.4 };

/** For each problem, its true pass rate in each arm. */
export type World = number[][];

export function generate(
  problems: number,
  logOdds: readonly number[],
  spread: Spread,
  random: Random,
): World {
  // Box and Muller's transform.
  const normal = (): number => sqrt(-2 * log(1 - random())) * cos(2 * PI * random());
  return Array.from({ length: problems }, () => {
    const ease = spread.problem * normal();
    return logOdds.map((arm) => logistic(arm + ease + spread.problemByArm * normal()));
  });
}

/** Problems drawn from the world, with replacement. */
export function drawProblems(world: World, problems: number, random: Random): World {
  return Array.from({ length: problems }, () => world[floor(random() * world.length)]!);
}

/** Each arm's counts, from n samples of every problem. */
export function sampleArms(world: World, n: number, random: Random): Counts[] {
  return world[0]!.map(
    (_, arm) =>
      new Map(
        world.map((rates, problem) => [
          String(problem),
          { n, passed: binomialDraws(rates[arm]!, random)(n) },
        ]),
      ),
  );
}
