import {
  digestOf,
  type Asserts,
  type Case,
  type Cases,
  type Inputs,
  type Structure,
  type Tier,
} from '@langbench/records';

export interface Source {
  code: string;
  /** Its file, or its line in one, for messages. */
  place: string;
}

/** What some file says of whether a problem may be trained on. */
export interface Marking {
  trainingEligible: boolean;
  place: string;
}

/** Where and when a problem was written, for the corpora that record it. */
export interface Authorship {
  /** The file whose first commit is the problem's. */
  file: string;
  addedAt: string;
  /** The line that decides the matter. */
  placeOf(key: 'added_at' | 'training_eligible' | 'structure'): string;
  /** Everything else that speaks of its held-out status. */
  markings: Marking[];
}

interface Common {
  id: string;
  /** Of what is asked and what is tested: a problem is the same while this is. */
  digest: string;
  place: string;
  tier: Tier;
  /** From a public set, which models have probably trained on. */
  contaminated: boolean;
  trainingEligible: boolean;
  authorship: Authorship | null;
}

/** What our own format has, whatever the tier. */
export interface Authored extends Common {
  folder: string;
  statement: string;
  examples: Case[];
  /** The line of a case, counting the examples first. */
  placeOfCase(index: number): string;
  /** By file extension, such as `.py`. */
  references: Map<string, Source>;
}

/** A function that any language can answer. */
export interface ParallelProblem extends Authored {
  kind: 'parallel';
  language: null;
  /** Whether it is asked again in each campaign, to see if a model has drifted. */
  anchor: boolean;
  /** Its cases begin with the examples. */
  oracle: Cases;
}

/** A file that must use a feature of one language. */
export interface SyntaxProblem extends Authored {
  kind: 'syntax';
  language: string;
  oracle: Structure;
  /** A near miss that the compiler must reject. */
  negative: Source;
}

/** A function in a single language, from someone else's corpus. */
export interface ImportedProblem extends Common {
  kind: 'imported';
  /** As its corpus spells it, such as `ts`. */
  language: string;
  /** What is asked, where the stub does not say so in a comment. */
  statement: string | null;
  /** The code that an answer continues, up to where the function's body begins. */
  stub: string;
  oracle: Asserts | Inputs;
}

export type Problem = ParallelProblem | SyntaxProblem | ImportedProblem;

type Essentials = Pick<ImportedProblem, 'id' | 'language' | 'stub' | 'oracle' | 'place'>;

/** A problem of a public set. Its digest can be costly, and only a campaign asks for it. */
export function imported(fields: Essentials & Partial<ImportedProblem>): ImportedProblem {
  const { statement = null, stub, oracle } = fields;
  return {
    kind: 'imported',
    tier: 'T1',
    contaminated: true,
    trainingEligible: false,
    authorship: null,
    statement,
    ...fields,
    get digest() {
      // An oracle of inputs takes its expected values from the reference. Asserts do not.
      return digestOf([statement, stub, oracle.style === 'asserts' ? oracle.tests : oracle]);
    },
  };
}

/** What corpus extractors look for in a file, to keep it out of training data. */
export const MARKER = 'training_eligible: false';
const STATED = /training_eligible:\s*(true|false)/;

/** A file's first word on the matter is its marking. One that says nothing may be trained on. */
export function markingIn({ code, place }: Source): Marking & { stated: boolean } {
  const found = STATED.exec(code);
  const line = code.slice(0, found?.index ?? 0).split('\n').length;
  return { trainingEligible: found?.[1] !== 'false', place: `${place}:${line}`, stated: !!found };
}

export function withoutMarker(code: string): string {
  return code.replace(STATED, '');
}

function referencesOf(problem: Problem): Source[] {
  if (problem.kind !== 'imported') return [...problem.references.values()];
  const { oracle, place } = problem;
  return oracle.reference === null ? [] : [{ code: oracle.reference, place }];
}

export function referenceOf(problem: Problem, extension: string): Source | undefined {
  return problem.kind === 'imported' ? referencesOf(problem)[0] : problem.references.get(extension);
}

/** For each tier, a digest of every statement, test and reference in it. */
export function problemSetHashes(problems: readonly Problem[]): Partial<Record<Tier, string>> {
  const content = (problem: Problem): unknown => [
    problem.id,
    problem.digest,
    referencesOf(problem).map(({ code }) => code),
    ...(problem.kind === 'syntax'
      ? [problem.oracle.features, problem.oracle.patterns, problem.negative.code]
      : []),
  ];
  const tiers = [...new Set(problems.map(({ tier }) => tier))];
  return Object.fromEntries(
    tiers.map((tier) => [tier, digestOf(problems.filter((one) => one.tier === tier).map(content))]),
  );
}
