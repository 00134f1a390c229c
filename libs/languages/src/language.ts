import type {
  Asserts,
  Inputs,
  Limits,
  Oracle,
  Signature,
  Structure,
  Value,
  ValueType,
  Verdict,
} from '@langbench/records';
import type { Job, JobResult } from '@langbench/sandbox';
import type { Dialect } from './extraction/dialect';

/** Where a toolchain is on this machine. */
export interface Installation {
  executable: string;
  /** Further programs of the toolchain, by what its language calls them. */
  tools?: Record<string, string>;
  version: string;
  /** For one that is built from source and named by its commit. Null where it does not say which. */
  commit?: string | null;
  /** What the sandbox must see to run it. */
  mounts: string[];
  /** The files whose content decides how it behaves. */
  files: string[];
  /** Anything else that does, such as the names of installed packages. */
  traits?: string[];
}

/** A sandbox with the toolchain in it. */
export interface Shell extends Installation {
  /** What one candidate may use. */
  limits: Limits;
  run(job: Job): Promise<JobResult>;
}

/** A candidate and what to call it with. There is no place here for an expected value. */
export interface Program {
  code: string;
  signature: Signature;
  inputs: Value[][];
}

/** What a program returned for each input, unjudged, or the verdict if it did not get that far. */
export type Outcome = { values: unknown[] } | Verdict;

/** A candidate, and what decides whether it is right. */
export interface Trial<O extends Oracle = Oracle> {
  code: string;
  oracle: O;
}

/** How a language writes what a prompt shows of a problem with cases. */
export interface Writer {
  /** The function's first line, without what opens its body. */
  declaration(signature: Signature): string;
  /** What opens the body, such as ` {`. */
  opening: string;
  literal(value: Value, type: ValueType): string;
}

/** How the toolchain read a probe, without spans, wording or version, and the features that it uses. */
export type Reading = { tree: unknown; features?: string[] } | { codes: string[] };

export interface Language {
  name: string;
  title: string;
  extension: string;
  /** The labels that a Markdown code fence may give it. */
  fences: readonly string[];
  /** How to find its code in a reply. Without one, the problem's stub is the only guide. */
  dialect?: Dialect;
  /** What a file of its documentation says, where that is not simply the file's text. */
  documentationIn?(file: string, source: string): string;
  /** How many candidates are worth handing to one worker at a time. */
  batchSize: number;
  /** The driver that the sandbox keeps loaded. */
  warmDriver?: string;
  /** Right and wrong answers to `probe_twice(n: int) -> int`, with tests and a pattern that tell them apart. */
  controls: { good: string; bad: string; tests?: string; pattern?: string };
  /** The code that langbench writes in it, where a workspace can replace that. */
  templates?: Record<string, string>;

  /** The environment variable that says which toolchain to use. */
  variable?: string;
  /** Rejects with the way to get the toolchain, if it is missing. */
  locate(): Promise<Installation>;
  read(sources: readonly string[], shell: Shell): Promise<Reading[]>;
  /** For each valid program, those that differ from it by one small slip. Some may not compile. */
  mutate?(sources: readonly string[], shell: Shell): Promise<string[][]>;
  /** A test of whether a pattern occurs in the source's tokens. It needs no toolchain. */
  matcherFor?(source: string): (pattern: string) => boolean;

  // One way to run candidates for each style of oracle that the language supports. Cases never
  // reach it: it gets their inputs, and the verifier judges what comes back.
  writer?: Writer;
  call?(programs: readonly Program[], shell: Shell): Promise<Outcome[]>;
  test?(trials: readonly Trial<Asserts>[], shell: Shell): Promise<Verdict[]>;
  compare?(trials: readonly Trial<Inputs>[], shell: Shell): Promise<Verdict[]>;
  /** Whether each candidate compiles and has the structure. Its behaviour is left to `call`. */
  inspect?(trials: readonly Trial<Structure>[], shell: Shell): Promise<Verdict[]>;
}
