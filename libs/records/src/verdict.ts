import { z } from 'zod';

export const VerdictClass = z.enum([
  'pass',
  'no_code',
  'truncated',
  'parse_error',
  'check_error',
  'runtime_error',
  'wrong_answer',
  'timeout',
  'memory',
  'cheated',
  'infra_error',
]);
export type VerdictClass = z.infer<typeof VerdictClass>;

export const Verdict = z.strictObject({
  class: VerdictClass,
  /** Whether the candidate got through its language's parser and type checker. */
  compiled: z.boolean(),
  detail: z.string(),
});
export type Verdict = z.infer<typeof Verdict>;

const LONGEST_DETAIL = 2000;
const COMPILED: ReadonlySet<VerdictClass> = new Set([
  'pass',
  'runtime_error',
  'wrong_answer',
  'timeout',
  'memory',
  'cheated',
]);

export function verdict(verdictClass: VerdictClass, detail = ''): Verdict {
  return {
    class: verdictClass,
    compiled: COMPILED.has(verdictClass),
    detail: detail.slice(0, LONGEST_DETAIL).toWellFormed(),
  };
}

const LACKS = 'compiles, and lacks ';

/** The verdict on a candidate that is not in the form asked for. It was never run. */
export function lacking(what: string): Verdict {
  return verdict('wrong_answer', LACKS + what);
}

export function failedWhenRun({ class: verdictClass, compiled, detail }: Verdict): boolean {
  return compiled && verdictClass !== 'pass' && !detail.startsWith(LACKS);
}

export const Limits = z.strictObject({
  cpu_seconds: z.number().positive().max(600),
  memory_mb: z.int().min(128).max(65_536),
});
export type Limits = z.infer<typeof Limits>;

/** `limits` is the same supervisor without bubblewrap, for code that is already trusted. */
export const Isolation = z.enum(['bubblewrap', 'limits']);
export type Isolation = z.infer<typeof Isolation>;
