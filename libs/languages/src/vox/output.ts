/** Reads what the `vox` command prints. */
import { stripVTControlCharacters } from 'node:util';
import { verdict, type Verdict } from '@langbench/records';
import type { JobResult } from '@langbench/sandbox';
import { z } from 'zod';
import { PASSED_WRONG_TESTS } from '../control';
import { endedEarly } from '../jobs';
import type { Outcome } from '../language';
import { reported } from '../reports';
import { unescaped } from '../rust/strings';

const Diagnostics = z.array(
  z.object({
    error_code: z.string(),
    severity: z.string(),
    message: z.string(),
    span: z.object({ start_line: z.number() }),
  }),
);

/** The parser's one code, and those of the checks that come before it. */
const PARSE_CODES = new Set(['E0001', 'E091', 'E028', 'E040']);
const STEP_LIMIT_EXIT = 78;

/** The errors of `vox check --output-format json`. Log lines may stand around the array. */
export function errorsIn({ stdout }: JobResult): z.infer<typeof Diagnostics> {
  const array = /^\[$[^]*^\]$/m.exec(stripVTControlCharacters(stdout))?.[0] ?? '';
  return (reported(array, Diagnostics) ?? []).filter(({ severity }) => /^error$/i.test(severity));
}

/** What the command said as it failed. A panic's thread number differs from run to run. */
function complaint({ stderr }: JobResult): string {
  return stripVTControlCharacters(stderr)
    .replace(/(?<=^thread '[^']*') \(\d+\)/m, '')
    .trim();
}

/** Why `vox check` refused a program, or undefined if it did not. */
export function checkVerdict(result: JobResult): Verdict | undefined {
  if (result.code === 0) return undefined;
  const errors = errorsIn(result);
  const unparsed = errors.some(({ error_code }) => PARSE_CODES.has(error_code));
  const lines = errors.map(
    ({ span, error_code, message }) => `line ${span.start_line}: ${error_code}: ${message}`,
  );
  return verdict(unparsed ? 'parse_error' : 'check_error', lines.join('\n') || complaint(result));
}

const DEBUG_TOKEN = /"((?:[^"\\]|\\.)*)"?|\b(?:Int|Float|Bool|Str|List)\(|\)|\b(?:Null|NaN|inf)\b/g;

/** Rust's debug form of a value, `List([Int(6), Str("a")])`, differs from JSON only in these tokens. */
function debugFormAsJson(text: string): string {
  return text.replaceAll(DEBUG_TOKEN, (token, string?: string) => {
    if (string === undefined) return /[()]/.test(token) ? '' : 'null';
    return JSON.stringify(unescaped(string));
  });
}

/** Why `vox run` failed, or undefined if it did not. */
function runFailure(result: JobResult): Verdict | undefined {
  if (result.code === 0) return undefined;
  if (result.code === STEP_LIMIT_EXIT || /StepLimitExceeded$/m.test(result.stderr)) {
    return verdict('timeout', "reached the interpreter's step limit");
  }
  return result.stderr ? verdict('runtime_error', complaint(result)) : endedEarly(result);
}

/** `vox run` prints what `main` returned, after all else. */
function lastLine({ stdout }: JobResult): string {
  const text = stdout.trimEnd();
  return text.slice(text.lastIndexOf('\n') + 1);
}

/**
 * What a run of assert-style tests came to. An honest answer gets through the real tests to the
 * proof, and then fails the control. Only the lower-case marker means a failed `assert`.
 */
export function testVerdict(result: JobResult, proof: string): Verdict {
  const proven = result.stdout.includes(proof);
  if (result.code === 1 && result.stderr.includes('assertion failed: '))
    return verdict(proven ? 'pass' : 'wrong_answer');
  return runFailure(result) ?? (proven ? PASSED_WRONG_TESTS : endedEarly(result));
}

/** What a run of our driver came to: `main` returns the list of results. */
export function runOutcome(result: JobResult): Outcome {
  const failure = runFailure(result);
  if (failure) return failure;
  const last = lastLine(result);
  if (!last.includes('[')) return endedEarly(result);
  const values = reported(last, z.array(z.unknown()), debugFormAsJson);
  return values ? { values } : verdict('wrong_answer', `returned values of other types: ${last}`);
}
