/** The split and the checks. They follow from the preregistration and the problems, and from no verdict. */
import type { ParallelProblem, Problem } from '@langbench/corpus';
import { checkNames, digestOf, type Cases, type Preregistration } from '@langbench/records';

export type Split = 'design' | 'holdout';

export interface Subject {
  problem: ParallelProblem;
  split: Split;
  /** The cases that each check runs once a candidate has compiled, by the check's name. */
  checks: Map<string, Cases>;
}

/** From 0 to 1, and as good as random. */
function lot(...key: unknown[]): number {
  return parseInt(digestOf(key).slice(0, 12), 16) / 2 ** 48;
}

export function shuffled<T>(items: readonly T[], seed: number, { id }: Problem): T[] {
  return items
    .map((item, index) => ({ item, place: lot(seed, id, index) }))
    .sort((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/** Each check's family. */
export function familiesOf({ marginal }: Preregistration): Map<string, string> {
  return new Map(checkNames(marginal.case_groups).map((name) => [name, name.split('-')[0]!]));
}

/**
 * The problems that have cases enough for every group, by id. Each draws its own split, so that
 * no change to the corpus moves one from the holdout into the design.
 */
export function subjectsOf(
  problems: readonly Problem[],
  { marginal: { case_groups, holdout_share }, analysis: { seed } }: Preregistration,
): Map<string, Subject> {
  const names = checkNames(case_groups);
  const subjects = new Map<string, Subject>();
  for (const problem of problems.filter((one) => one.kind === 'parallel')) {
    const { id, oracle, examples } = problem;
    const shown = oracle.cases.slice(0, examples.length);
    const hidden = shuffled(oracle.cases.slice(examples.length), seed, problem);
    const groups = case_groups.map((size) => hidden.splice(0, size));
    if (groups.some((group, at) => group.length < case_groups[at]!)) continue;
    subjects.set(id, {
      problem,
      split: lot(seed, id) < holdout_share ? 'holdout' : 'design',
      checks: new Map(
        [[], shown, ...groups].map((cases, at) => [names[at]!, { ...oracle, cases }]),
      ),
    });
  }
  return subjects;
}
