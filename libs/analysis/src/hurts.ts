/** The diagnostics and features that hurt most. They describe, and test nothing. */
import {
  groupsOf,
  type Cell,
  type Diagnostic,
  type FeatureScore,
  type Run,
} from '@langbench/records';
import { mean, sum } from '@langbench/stats';
import { settingOf } from './cells';
import type { Outcome } from './outcomes';

/** How many are listed for each setting. */
const WORST = 5;
/** Fewer problems than this say more of themselves than of a feature. */
const FEWEST_PROBLEMS = 3;

interface Tally {
  message: string;
  samples: number;
  problems: Set<string>;
  /** Of those that had a feedback turn, whether each then compiled. */
  repairs: boolean[];
  example: Diagnostic['example'];
}

export interface Errors {
  cell: Cell;
  tallies: Tally[];
}

export function errorsIn(cell: Cell, samples: readonly Outcome[]): Errors {
  const refused = samples.filter(({ error }) => error !== null);
  const tallies = groupsOf(refused, ({ error }) => error).map((group) => {
    const [first] = group;
    return {
      message: first.error!,
      samples: group.length,
      problems: new Set(group.map(({ problem }) => problem)),
      repairs: group.flatMap(({ repairs: [repair] }) =>
        repair && repair.class !== 'infra_error' ? repair.compiled : [],
      ),
      example: { arm: cell.arm.id, problem: first.problem, index: first.index },
    };
  });
  return { cell, tallies };
}

export function diagnosticsOf(errors: readonly Errors[]): Diagnostic[] {
  return groupsOf(errors, ({ cell }) => Object.values(settingOf(cell))).flatMap((setting) => {
    const judged = sum(setting.flatMap(({ cell }) => cell.counts.map(([, n]) => n)));
    return groupsOf(
      setting.flatMap(({ tallies }) => tallies),
      ({ message }) => message,
    )
      .map((tallies) => ({ tallies, samples: sum(tallies.map(({ samples }) => samples)) }))
      .toSorted((a, b) => b.samples - a.samples)
      .slice(0, WORST)
      .map(({ tallies, samples }) => {
        const repairs = tallies.flatMap((tally) => tally.repairs);
        return {
          ...settingOf(setting[0].cell),
          message: tallies[0].message,
          samples,
          share: samples / judged,
          problems: new Set(tallies.flatMap(({ problems }) => [...problems])).size,
          repaired: repairs.length > 0 ? repairs.filter(Boolean).length : null,
          example: tallies[0].example,
        };
      });
  });
}

export function featuresOf(cells: readonly Cell[], problems: Run['problems']): FeatureScore[] {
  const usage = new Map(problems.map(({ id, features }) => [id, features]));
  const complete = cells.filter((cell) => cell.complete);
  return groupsOf(complete, (cell) => Object.values(settingOf(cell))).flatMap((group) => {
    const setting = settingOf(group[0]);
    const rows = groupsOf(
      group.flatMap(({ counts }) => counts),
      ([problem]) => problem,
    ).map((counts) => ({
      rate: mean(counts.map(([, n, passed]) => passed / n)),
      features: usage.get(counts[0][0])?.[setting.language] ?? [],
    }));
    const scores = [...new Set(rows.flatMap(({ features }) => features))].flatMap((feature) => {
      const rates = (uses: boolean): number[] =>
        rows.filter(({ features }) => features.includes(feature) === uses).map(({ rate }) => rate);
      const using = rates(true);
      const others = rates(false);
      if (Math.min(using.length, others.length) < FEWEST_PROBLEMS) return [];
      const pass_at_1 = mean(using);
      const pass_at_1_without = mean(others);
      return { ...setting, feature, problems: using.length, pass_at_1, pass_at_1_without };
    });
    const shortfall = (score: FeatureScore): number => score.pass_at_1_without - score.pass_at_1;
    return scores
      .filter((score) => shortfall(score) > 1e-9)
      .toSorted((a, b) => shortfall(b) - shortfall(a))
      .slice(0, WORST);
  });
}
