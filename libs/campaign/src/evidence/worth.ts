/** What each check costs and catches. */
import { errorChange } from '@langbench/marginal';
import { groupsOf, type Preregistration } from '@langbench/records';
import { table } from '@langbench/report';
import { clusterBootstrap, mean } from '@langbench/stats';
import type { Row } from './rows';

/** Answers to one problem are alike, so unlike the report's intervals these resample whole problems. */
export function worthSummary(
  rows: readonly Row[],
  { marginal, analysis }: Preregistration,
): string {
  const { confidence, bootstrap_replicates: replicates, seed } = analysis;
  const passes = (row: Row, checks: string[]): boolean =>
    checks.every((check) => row.acceptedBy.has(check));
  const replies = rows.filter(({ probe_kind }) => !probe_kind);
  const probes = rows.filter(({ probe_kind }) => probe_kind);

  function caught(check: string, among: readonly Row[]): string {
    const missed = among.filter((row) => !row.good && passes(row, marginal.current));
    return `${missed.filter((row) => !passes(row, [check])).length} of ${missed.length}`;
  }
  function heldOutChange(check: string): string {
    const errs = (row: Row, checks: string[]): number => Number(passes(row, checks) !== row.good);
    const fall = (row: Row): number =>
      errs(row, marginal.current) - errs(row, [...marginal.current, check]);
    const byProblem = groupsOf(
      replies.filter(({ subject }) => subject.split === 'holdout'),
      ({ subject }) => subject.problem.id,
    );
    const { point, low, high } = clusterBootstrap(
      byProblem.map((answers) => mean(answers.map(fall))),
      { confidence, replicates, seed },
      [-1, 1],
    );
    return errorChange(point, { ci_low: low, ci_high: high });
  }

  const lines = [...rows[0]!.subject.checks.keys()]
    .filter((check) => !marginal.current.includes(check))
    .map((check) => [
      check,
      mean(replies.map(({ subject }) => subject.checks.get(check)!.cases.length)).toFixed(1),
      caught(check, replies),
      caught(check, probes),
      heldOutChange(check),
    ]);
  const heads = ['check', 'cases', 'catches wrong replies', 'catches probes', 'holdout error'];
  const full = mean(replies.map(({ subject }) => subject.problem.oracle.cases.length));
  return [
    ...table([heads, ...lines], 1),
    '',
    `Catches are of what the current panel lets in, on both splits. The ground truth takes ${full.toFixed(1)} cases.`,
    'Here the change in error is a mean over problems, and its interval has the problem as the unit.',
  ].join('\n');
}
