/** A report's tables as plain cells, for each format to set in its own way. */
import type { ArmScore, Condition, Report, Stratum, VerdictClass } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import { estimandName } from './outline';
import {
  difference,
  distinct,
  points,
  probability,
  rate,
  stratumName,
  UNMEASURED,
  VERDICT_MEANINGS,
  whole,
} from './words';

/** The first `labels` columns are words, set left. The rest are figures, set right. */
export interface Table {
  heads: string[];
  rows: string[][];
  labels: number;
}

type Column<T> = [head: string, cell: (row: T) => string];

function tableOf<T>(rows: readonly T[], labels: Column<T>[], figures: Column<T>[]): Table {
  const measured = figures.filter(([, cell]) => rows.some((row) => cell(row) !== UNMEASURED));
  const columns = [...labels, ...measured];
  return {
    heads: columns.map(([head]) => head),
    rows: rows.map((row) => columns.map(([, cell]) => cell(row))),
    labels: labels.length,
  };
}

const spelled = (value: number | null | undefined, spell: (value: number) => string): string =>
  value === null || value === undefined ? UNMEASURED : spell(value);
const percent = (share: number): string => `${points(share)}%`;

export const passAt = ({ pass_at_k }: ArmScore, k: number) =>
  pass_at_k.find((one) => one.k === k)?.estimate ?? null;

/** The least k that was preregistered, which is 1 unless the plan leaves it out. */
export const leadingK = ({ arms }: Report): number => Math.min(...ksOf(arms));

const ksOf = (arms: readonly ArmScore[]): number[] =>
  distinct(arms.flatMap(({ pass_at_k }) => pass_at_k.map(({ k }) => k)));

export const conditionsOf = ({ arms }: Report): Condition[] =>
  distinct(arms.map(({ arm }) => arm.condition)).toSorted();

/** From T3 down to T1, and within one in the bench's own order: never by score. */
export function inOrder({ arms }: Report): ArmScore[] {
  return arms.toSorted((a, b) => b.tier.localeCompare(a.tier) || +a.contaminated - +b.contaminated);
}

/** One model in one language on one stratum, under each of its conditions. */
export function scoreRows(report: Report): [ArmScore, ...ArmScore[]][] {
  return groupsOf(inOrder(report), (score) => [
    stratumName(score),
    score.arm.model,
    score.arm.language,
  ]);
}

const WHO: Column<ArmScore>[] = [
  ['model', ({ arm }) => arm.model],
  ['language', ({ arm }) => arm.language],
  ['tier', stratumName],
];
const COMPILES: Column<ArmScore> = ['compiles', ({ compile_rate }) => rate(compile_rate)];

const passColumns = (arms: readonly ArmScore[]): Column<ArmScore>[] =>
  ksOf(arms).map((k) => [`pass@${k}`, (score) => rate(passAt(score, k))]);

/** A column for each condition. Where there is only one, its place goes to the other rates. */
export function scoreTable(report: Report): Table {
  const conditions = conditionsOf(report);
  const k = leadingK(report);
  if (conditions.length === 1)
    return tableOf(inOrder(report), WHO, [...passColumns(report.arms), COMPILES]);
  return tableOf(
    scoreRows(report),
    WHO.map(([head, cell]) => [head, ([first]) => cell(first)]),
    conditions.map((condition) => [
      `${condition} pass@${k}`,
      (row) => {
        const score = row.find(({ arm }) => arm.condition === condition);
        return rate(score ? passAt(score, k) : null);
      },
    ]),
  );
}

const ARM: Column<ArmScore>[] = [...WHO, ['condition', ({ arm }) => arm.condition]];

export function metricTable(report: Report): Table {
  const turns = distinct(report.arms.flatMap(({ after_turns }) => after_turns.map((t) => t.turns)));
  return tableOf(inOrder(report), ARM, [
    ['samples', ({ samples }) => whole(samples)],
    ...passColumns(report.arms),
    ['greedy', ({ greedy }) => rate(greedy)],
    ...turns.map((turn): Column<ArmScore> => [
      `after turn ${turn}`,
      ({ after_turns }) => rate(after_turns.find((t) => t.turns === turn)?.estimate ?? null),
    ]),
    COMPILES,
    ['tokens a success', (score) => spelled(score.tokens_per_success, (n) => whole(Math.round(n)))],
    ['USD a success', (score) => spelled(score.cost_per_success_usd, (usd) => usd.toPrecision(2))],
    ['Brier', ({ brier }) => spelled(brier?.score, (score) => score.toFixed(3))],
  ]);
}

/** The classes that any of these has, in the vocabulary's order. */
export function classesIn(scores: readonly Pick<ArmScore, 'verdicts'>[]): VerdictClass[] {
  const classes = Object.keys(VERDICT_MEANINGS) as VerdictClass[];
  return classes.filter((name) => scores.some(({ verdicts }) => verdicts[name] > 0));
}

export function verdictTable(report: Report): Table {
  return tableOf(
    inOrder(report),
    ARM,
    classesIn(report.arms).map((name) => [name, ({ verdicts }) => whole(verdicts[name])]),
  );
}

/** The comparisons that were computed. */
export function claimTable({ estimands }: Report): Table {
  const claims = estimands.flatMap((estimand) =>
    estimand.claims.flatMap(({ effect, ...claim }) =>
      effect ? [{ ...claim, ...effect, name: estimandName(estimand) }] : [],
    ),
  );
  return tableOf(
    claims,
    [
      ['estimand', ({ name }) => name],
      ['comparison', ({ label }) => label],
      ['tier', stratumName],
      ['finding', ({ finding }) => finding],
    ],
    [
      ['difference', (claim) => difference(claim.difference)],
      ['floor', ({ floor }) => (floor === null ? 'none' : points(floor))],
      ['adjusted p', ({ p_adjusted }) => spelled(p_adjusted, probability)],
    ],
  );
}

type Setting = Stratum & { language: string; condition: Condition };

export const settingName = (setting: Setting): string =>
  `${setting.language} · ${stratumName(setting)} · ${setting.condition}`;

export function diagnosticTable({ diagnostics }: Pick<Report, 'diagnostics'>): Table {
  return tableOf(
    diagnostics,
    [
      ['where', settingName],
      ['first error', ({ message }) => message],
    ],
    [
      ['samples', ({ samples }) => whole(samples)],
      ['share', ({ share }) => percent(share)],
      ['repaired', ({ repaired }) => spelled(repaired, whole)],
    ],
  );
}

export function featureTable({ features }: Report): Table {
  return tableOf(
    features,
    [
      ['where', settingName],
      ['feature', ({ feature }) => feature],
    ],
    [
      ['problems', ({ problems }) => whole(problems)],
      ['with', ({ pass_at_1 }) => percent(pass_at_1)],
      ['without', ({ pass_at_1_without }) => percent(pass_at_1_without)],
    ],
  );
}

export function faultTable({ compiler_faults }: Pick<Report, 'compiler_faults'>): Table {
  return tableOf(
    compiler_faults,
    [
      ['language', ({ language }) => language],
      ['construct', ({ construct }) => construct],
      ['program', ({ program }) => program],
    ],
    [['failed samples that use it', ({ failed_samples }) => spelled(failed_samples, whole)]],
  );
}

/** Rounded down, so that only all is 100%. */
export function coveredShare({ covered, uncovered }: Report['coverage'][number]): string {
  const supported = covered.length + uncovered.length;
  const share = supported > 0 ? ` (${Math.floor((100 * covered.length) / supported)}%)` : '';
  return `${covered.length}/${supported}${share}`;
}

export function coverageTable({ coverage }: Report): Table {
  return tableOf(
    coverage,
    [
      ['language', ({ language }) => language],
      ['category', ({ category }) => category],
      ['used by references', coveredShare],
      ['not covered', ({ uncovered }) => uncovered.join(', ') || UNMEASURED],
      ['not in this compiler', ({ lacking }) => lacking.join(', ') || UNMEASURED],
    ],
    [],
  );
}
