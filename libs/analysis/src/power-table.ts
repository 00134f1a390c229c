import type { PowerRow, PowerTable } from '@langbench/records';
import {
  exactPower,
  MOST_PROBLEMS,
  problemsNeeded,
  resolutionFloor,
  type Noise,
  type Sensitivity,
} from '@langbench/stats';

export interface PowerQuestion extends Noise, Sensitivity {
  difference?: number | undefined;
  problems?: number | undefined;
  /** How many claims share alpha. The first step of Holm's procedure divides it among them. */
  claims: number;
}

const USUAL_DIFFERENCES = [0.05, 0.1, 0.15, 0.2];

/** Works out whichever of the difference and the problems is not given; with both, the power. */
export function powerTable(question: PowerQuestion): PowerTable {
  const { alpha, claims, reversals, step } = question;
  const noise = { reversals, step };
  const wanted = { alpha: alpha / claims, power: question.power };
  const row = (difference: number | null, problems: number | null): PowerRow => ({
    difference,
    problems,
    power: difference && problems && exactPower(problems, difference, noise, wanted.alpha),
  });
  const { difference, problems } = question;
  const rows = problems
    ? [row(difference ?? resolutionFloor(problems, noise, wanted), problems)]
    : (difference ? [difference] : USUAL_DIFFERENCES).map((size) =>
        row(size, problemsNeeded(size, noise, wanted)),
      );
  return { alpha, claims, reversals, step, most_problems: MOST_PROBLEMS, rows };
}
