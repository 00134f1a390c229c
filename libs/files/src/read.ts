import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { gunzipSync } from 'node:zlib';
import { InputError, messageOf } from '@langbench/records';
import type { z } from 'zod';

export const LARGEST_FILE_MB = 500;
const MOST_FAULTS = 20;

/** A path as the user would type it. */
export function shown(file: string): string {
  const short = relative(process.cwd(), file);
  return short.startsWith('..') ? file : short || '.';
}

/** A relative path that is the same on every system. */
export function portable(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

/** A system error in its own words, without Node's repetition of the call and the path. */
export function causeOf(error: unknown): string {
  const { errno, syscall } = error as NodeJS.ErrnoException;
  return (syscall && getSystemErrorMap().get(errno ?? 0)?.[1]) || messageOf(error);
}

/** In order of path, through links, and without what is hidden by a leading dot. */
export function filesUnder(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? statSync(path, { throwIfNoEntry: false }) : entry;
      return target?.isDirectory() ? filesUnder(path) : [path];
    });
}

function reading<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw new InputError(`${name}: cannot be read: ${causeOf(error)}`);
  }
}

export function readBytes(file: string, limitMb = LARGEST_FILE_MB): Buffer {
  return reading(shown(file), () => {
    if (statSync(file).size > limitMb * 2 ** 20) throw new Error(`it is over ${limitMb} MB`);
    return readFileSync(file);
  });
}

export function gunzipped(bytes: Uint8Array, name: string, limitMb = LARGEST_FILE_MB): Buffer {
  return reading(name, () => gunzipSync(bytes, { maxOutputLength: limitMb * 2 ** 20 }));
}

/** UTF-8 text with `\n` line endings, gunzipped if the name ends in `.gz`. */
export function readText(file: string): string {
  const [stored, name] = [readBytes(file), shown(file)];
  const bytes = /\.gz$/i.test(file) ? gunzipped(stored, name) : stored;
  const text = reading(name, () => new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  return text.includes('\r') ? text.replaceAll(/\r\n?/g, '\n') : text;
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
  const result = schema.safeParse(value, {
    error: ({ code, input }) =>
      code === 'invalid_type' && input === undefined ? 'is missing' : undefined,
  });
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

function parseJson<T>(text: string, schema: z.ZodType<T>, place: string): T {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${place}: is not JSON in UTF-8: ${messageOf(error)}`);
  }
  return checked(schema, value, () => place);
}

export function readJson<T>(file: string, schema: z.ZodType<T>): T {
  return parseJson(readText(file), schema, shown(file));
}

export interface Row<T> {
  value: T;
  /** The line as it was written. */
  text: string;
  /** `file:line`, for messages. */
  place: string;
}

/** One JSON value a line. Blank lines are passed over. */
export function readJsonLines<T>(file: string, schema: z.ZodType<T>): Row<T>[] {
  const name = shown(file);
  return readText(file)
    .split('\n')
    .flatMap((line, index) => {
      const [text, place] = [line.trim(), `${name}:${index + 1}`];
      return text ? [{ value: parseJson(text, schema, place), text, place }] : [];
    });
}
