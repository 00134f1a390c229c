/** Runs the mutants of references against their problems' cases. */
import type { ParallelProblem, Source } from '@langbench/corpus';
import { CheckFailure, type Strength, type Verdict } from '@langbench/records';
import type { Venue } from '@langbench/verify';
import { outputs } from '../outputs';
import type { Review } from './review';

const SHORTEST_CPU_SECONDS = 0.05;
/** A mutant may take this many times what its reference needs, so that load cannot kill it. */
const HEADROOM = 4;

export interface Subject extends Source {
  problem: ParallelProblem;
}

/** A mutant changes one stretch of lines. */
function survivor(reference: string, mutant: string): Strength['survivors'][number] {
  const before = reference.split('\n');
  const after = mutant.split('\n');
  const first = before.findIndex((line, index) => line !== after[index]);
  const extra = before.length - after.length;
  const last = before.findLastIndex((line, index) => line !== after[index - extra]);
  const diff = [
    ...before.slice(first, last + 1).map((line) => `-${line}`),
    ...after.slice(first, last + 1 - extra).map((line) => `+${line}`),
  ];
  return { line: first + 1, diff: diff.join('\n') };
}

function strengthOf({ problem, code }: Subject, mutants: string[], verdicts: Verdict[]): Strength {
  const unjudged = verdicts.find((verdict) => verdict.class === 'infra_error');
  if (unjudged)
    throw new CheckFailure(`${problem.place}: a mutant could not be run: ${unjudged.detail}`);
  return {
    problem: problem.id,
    mutants: verdicts.filter(({ compiled }) => compiled).length,
    survivors: mutants
      .filter((_, index) => verdicts[index]!.class === 'pass')
      .map((mutant) => survivor(code, mutant)),
  };
}

async function tryMutants(
  { verifier, monitor }: Review,
  venue: Venue,
  subjects: readonly Subject[],
): Promise<Strength[]> {
  const mutants = await verifier.mutate(
    venue,
    subjects.map(({ code }) => code),
  );
  const tasks = subjects.flatMap(({ problem: { oracle } }, index) =>
    mutants[index]!.map((code) => ({ code, oracle })),
  );
  const verdicts = await verifier.verify(venue, tasks, monitor.count('Mutants', tasks.length));
  return subjects.map((subject, index) =>
    strengthOf(subject, mutants[index]!, verdicts.splice(0, mutants[index]!.length)),
  );
}

/**
 * Many mutants never end, so each problem's get the shortest limit that leaves their reference
 * ample room. A reference that fails its cases has no strength to measure, and is left out.
 */
export async function measureStrength(
  review: Review,
  venue: Venue,
  subjects: readonly Subject[],
  seconds = SHORTEST_CPU_SECONDS,
): Promise<Strength[]> {
  if (subjects.length === 0) return [];
  const { limits } = outputs.preregistration.read(review.bench);
  const within = (cpu_seconds: number): Venue => ({
    ...venue,
    limits: { ...limits, cpu_seconds },
  });
  const verdicts = await review.verifier.verify(
    within(seconds / HEADROOM),
    subjects.map(({ code, problem: { oracle } }) => ({ code, oracle })),
  );
  const those = (verdictClass: Verdict['class']): Subject[] =>
    subjects.filter((_, index) => verdicts[index]!.class === verdictClass);
  const slower = seconds / HEADROOM < limits.cpu_seconds ? those('timeout') : [];
  return [
    ...(await tryMutants(review, within(seconds), those('pass'))),
    ...(await measureStrength(review, venue, slower, seconds * HEADROOM)),
  ];
}
