/** Programs whose ground truth is known, and what each cheaper check says of them. */
import { referenceOf } from '@langbench/corpus';
import { languageOf, type Trial } from '@langbench/languages';
import type { Judged } from '@langbench/marginal';
import { CheckFailure, sha256 } from '@langbench/records';
import type { Case, Monitor, Preregistration, Sample, Verdict } from '@langbench/records';
import { isSettled, matches, type Venue, type Verifier } from '@langbench/verify';
import { shuffled, type Subject } from './design';

/** Many mutants never end. They are given little time, and make no probes. */
const MUTANT_CPU_SECONDS = 0.25;
const MUTANTS_FOR_EACH_PROBE = 3;

export interface Program {
  subject: Subject;
  code: string;
  /** On all the cases. */
  verdict: Verdict;
  probe_kind?: string;
}

export interface Row extends Judged {
  acceptedBy: Set<string>;
  subject: Subject;
}

/** Each distinct program that a model gave as its first answer. */
export function candidatesIn(
  samples: readonly Sample[],
  subjects: ReadonlyMap<string, Subject>,
): Program[] {
  const programs = samples.flatMap(({ problem, candidate, verdict }) => {
    const subject = subjects.get(problem);
    return subject && candidate && isSettled(verdict)
      ? [[`${problem}\n${candidate.code}`, { subject, code: candidate.code, verdict }] as const]
      : [];
  });
  return [...new Map(programs).values()];
}

/** Mutants of the references that compile and then fail a case, where the language can make them. */
export async function probesFor(
  subjects: readonly Subject[],
  verifier: Verifier,
  venue: Venue,
  { marginal: { probes_per_problem }, analysis: { seed }, limits }: Preregistration,
): Promise<Program[]> {
  const { mutate, extension } = languageOf(venue.toolchain.settings);
  if (!mutate) return [];
  const sources = subjects.flatMap((subject) => {
    const reference = referenceOf(subject.problem, extension);
    return reference ? [{ subject, code: reference.code }] : [];
  });
  const mutants = await verifier.mutate(
    venue,
    sources.map(({ code }) => code),
  );
  const tried = sources.flatMap(({ subject }, at) =>
    shuffled(mutants[at]!, seed, subject.problem)
      .slice(0, MUTANTS_FOR_EACH_PROBE * probes_per_problem)
      .map((code) => ({ subject, code })),
  );
  const verdicts = await verifier.verify(
    { ...venue, limits: { ...limits, cpu_seconds: MUTANT_CPU_SECONDS } },
    tried.map(({ subject, code }) => ({ code, oracle: subject.problem.oracle })),
  );
  assertJudged(verdicts);
  const bad = tried
    .map((mutant, at) => ({ ...mutant, verdict: verdicts[at]!, probe_kind: 'mutant' }))
    .filter(({ verdict }) => ['wrong_answer', 'runtime_error'].includes(verdict.class));
  return subjects.flatMap((subject) =>
    bad.filter((mutant) => mutant.subject === subject).slice(0, probes_per_problem),
  );
}

function assertJudged(verdicts: readonly Verdict[]): void {
  const unjudged = verdicts.find((verdict) => verdict.class === 'infra_error');
  if (unjudged) throw new CheckFailure(`A check could not be run: ${unjudged.detail}`);
}

/** The cases that each program gets right, for those that return a value for them all. */
async function casesPassed(
  programs: readonly Program[],
  verifier: Verifier,
  venue: Venue,
): Promise<Map<Program, Set<Case>>> {
  const casesOf = ({ subject }: Program): readonly Case[] => subject.problem.oracle.cases;
  const right = programs.filter(({ verdict }) => verdict.class === 'pass');
  const passed = new Map(right.map((program) => [program, new Set(casesOf(program))]));

  const wrong = programs.filter(({ verdict }) => verdict.class === 'wrong_answer');
  const outcomes = await verifier.call(
    venue,
    wrong.map((program) => ({
      code: program.code,
      signature: program.subject.problem.oracle.signature,
      inputs: casesOf(program).map(({ args }) => args),
    })),
  );
  for (const [at, program] of wrong.entries()) {
    const outcome = outcomes[at]!;
    if (!('values' in outcome) || outcome.values.length !== casesOf(program).length) continue;
    const type = program.subject.problem.oracle.signature.returns;
    const met = casesOf(program).filter(({ returns }, index) =>
      matches(outcome.values[index], returns, type),
    );
    passed.set(program, new Set(met));
  }
  return passed;
}

/**
 * One run on all the cases settles every check, unless the program fails partway. Then each check
 * is run by itself. A program that the wall clock stopped is left out.
 */
export async function rowsOf(
  programs: readonly Program[],
  verifier: Verifier,
  venue: Venue,
  monitor: Monitor,
): Promise<Row[]> {
  const { name } = venue.toolchain.settings;
  const passed = await casesPassed(programs, verifier, venue);
  const trials: { row: Row; check: string; trial: Trial }[] = [];
  const rows = programs.map((program) => {
    const { subject, code, verdict, probe_kind } = program;
    const row = {
      id: [name, subject.problem.id, probe_kind ?? 'reply', sha256(code).slice(0, 16)].join('/'),
      good: verdict.class === 'pass',
      acceptedBy: new Set<string>(),
      subject,
      probe_kind,
    };
    const known = passed.get(program);
    for (const [check, oracle] of verdict.compiled ? subject.checks : []) {
      if (oracle.cases.every((one) => known?.has(one))) row.acceptedBy.add(check);
      else if (!known) trials.push({ row, check, trial: { code, oracle } });
    }
    return row;
  });

  const verdicts = await verifier.verify(
    venue,
    trials.map(({ trial }) => trial),
    monitor.count(`Cheaper checks of ${name}`, trials.length),
  );
  assertJudged(verdicts);
  const kept = new Set<Row>(rows);
  for (const [at, { row, check }] of trials.entries()) {
    if (verdicts[at]!.class === 'pass') row.acceptedBy.add(check);
    if (!isSettled(verdicts[at]!)) kept.delete(row);
  }
  return [...kept];
}
