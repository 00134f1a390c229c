import { InputError } from '@langbench/records';
import type { z } from 'zod';
import { DEEPEST, TOO_DEEP } from './limits';
import { respelt } from './spelling';

const MOST_FAULTS = 20;
const LONGEST_QUOTE = 40;

function quoted(value: unknown): string {
  if (value === null) return 'a blank';
  if (typeof value === 'object') return Array.isArray(value) ? 'a list' : 'keys and values';
  if (typeof value !== 'string') return String(value);
  return JSON.stringify(value.length > LONGEST_QUOTE ? `${value.slice(0, LONGEST_QUOTE)}…` : value);
}

function advice(expected: string, input: unknown): string {
  if (input === null) return '; fill it in';
  if (expected === 'string' && typeof input !== 'object') return '; put it in quotes';
  if (expected === 'array') return '; write a list, as in [a, b]';
  if (expected === 'boolean') return '; write true or false';
  return expected === 'number' ? '; write plain digits, as in 1200 or 0.5' : '';
}

/** In place of Zod's own, which give neither the value nor the next step. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  const { code, input } = issue;
  if (code === 'invalid_value') {
    const choices = issue.values.map(quoted).join('|');
    return input === undefined
      ? `is missing; give ${choices}`
      : `expected ${choices}, not ${quoted(input)}`;
  }
  if (input === undefined) return 'is missing';
  if (code === 'invalid_type')
    return `expected ${issue.expected}, not ${quoted(input)}${advice(issue.expected, input)}`;
  if (code === 'too_small' && input === '') return 'is blank; fill it in';
  if (code !== 'unrecognized_keys') return undefined;
  const known = Object.keys((issue.inst as z.ZodObject).shape ?? {}).join(', ');
  return `Unrecognized key: ${issue.keys.map(quoted).join(', ')}${known && `; choose from ${known}`}`;
}

/** Of a union's alternatives, only the faults of the one that was evidently meant. */
function closest(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const distance = (faults: z.core.$ZodIssue[]): number =>
    faults.reduce(
      (sum, fault) => sum + (fault.code === 'unrecognized_keys' ? 2 * fault.keys.length : 1),
      0,
    );
  const [best] = issue.errors
    .filter(
      (faults) => !faults.some(({ code, path }) => code === 'invalid_type' && path.length === 0),
    )
    .toSorted((a, b) => distance(a) - distance(b));
  return (
    best?.flatMap(closest).map((fault) => ({ ...fault, path: [...issue.path, ...fault.path] })) ?? [
      issue,
    ]
  );
}

/** Checks a value against its schema, and names its faults at the place that `placeOf` gives. */
export function checked<T>(
  schema: z.ZodType<T>,
  value: unknown,
  placeOf: (path: PropertyKey[]) => string,
): T {
  // Options slow every parse, so they are given only once there is something to say.
  const quick = schema.safeParse(value);
  const result = quick.success ? quick : schema.safeParse(value, { error: wording });
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap(closest);
  const faults = issues.slice(0, MOST_FAULTS).map((issue) => {
    const path =
      issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    return [placeOf(path), issue.path.join('.'), issue.message].filter(Boolean).join(': ');
  });
  if (issues.length > MOST_FAULTS) faults.push(`and ${issues.length - MOST_FAULTS} more faults`);
  throw new InputError(faults.join('\n'));
}

/** True of a value that holds itself, too. */
function isTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth === DEEPEST || Object.values(value).some((item) => isTooDeep(item, depth + 1));
}

/** The same, for what a person or a spreadsheet wrote and may have spelt in another way. */
export function understood<T>(
  schema: z.ZodType<T>,
  value: unknown,
  placeOf: (path: PropertyKey[]) => string,
): T {
  if (isTooDeep(value)) throw new InputError(`${placeOf([])}: ${TOO_DEEP}`);
  return checked(schema, respelt(schema, value), placeOf);
}
