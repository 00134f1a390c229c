import {
  closeSync,
  existsSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  statSync,
} from 'node:fs';
import { join, relative, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { constants, gunzipSync } from 'node:zlib';
import { InputError, messageOf } from '@langbench/records';
import type { z } from 'zod';
import { checked } from './checked';
import { LARGEST_FILE_MB, LARGEST_SOURCE_MB, MB } from './limits';

/** By the code of the error. */
const NEXT_STEPS: Record<string, string> = {
  ENOENT: 'Check the path',
  ENOTDIR: 'Check the path',
  EISDIR: 'Name a file, not a folder',
  EACCES: 'Check its permissions',
  ELOOP: 'Remove the link that leads back to itself',
  Z_BUF_ERROR: 'It is cut off; write or copy it again',
  Z_DATA_ERROR: 'If it is not gzipped, take .gz off its name',
  ERR_ENCODING_INVALID_ENCODED_DATA:
    'Save it as UTF-8 text: in PowerShell, with Out-File -Encoding utf8 in place of >, and in Excel as CSV UTF-8. If it is gzipped, end its name in .gz',
};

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

export function unreadable(name: string, error: unknown): InputError {
  const step = NEXT_STEPS[(error as NodeJS.ErrnoException).code ?? ''];
  return new InputError(`${name}: cannot be read: ${causeOf(error)}${step ? `. ${step}` : ''}`);
}

function reading<T>(name: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw unreadable(name, error);
  }
}

/** In order of path, through links, and without what is hidden by a leading dot. */
export function filesUnder(folder: string): string[] {
  return reading(shown(folder), () => readdirSync(folder, { withFileTypes: true }))
    .filter(({ name }) => !name.startsWith('.'))
    .toSorted((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink()
        ? reading(shown(path), () => statSync(path, { throwIfNoEntry: false }))
        : entry;
      return target?.isDirectory() ? filesUnder(path) : [path];
    });
}

/** The path of a folder's file, whatever the letter case of its name, and with .yml for .yaml. */
export function fileNamed(folder: string, name: string): string {
  const exact = join(folder, name);
  if (existsSync(exact) || !existsSync(folder)) return exact;
  const found = reading(shown(folder), () => readdirSync(folder)).find(
    (one) => one.toLowerCase().replace(/\.yml$/, '.yaml') === name.toLowerCase(),
  );
  return join(folder, found ?? name);
}

export const isGzipped = (file: string): boolean => /\.gz$/i.test(file);

const tooLarge = (limitMb: number): Error =>
  new Error(`it is over ${limitMb} MB, which is the limit. Split it, or shorten it`);

export function gunzipped(bytes: Uint8Array, name: string, limitMb = LARGEST_FILE_MB): Buffer {
  try {
    return gunzipSync(bytes, { maxOutputLength: limitMb * MB, chunkSize: 2 ** 16 });
  } catch (error) {
    const isLarge = (error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE';
    throw unreadable(name, isLarge ? tooLarge(limitMb) : error);
  }
}

export function readStored(file: string, { limitMb = LARGEST_FILE_MB } = {}): Buffer {
  return reading(shown(file), () => {
    if (statSync(file).size > limitMb * MB) throw tooLarge(limitMb);
    return readFileSync(file);
  });
}

/** Gunzipped if the name ends in `.gz`. */
export function readBytes(file: string, { limitMb = LARGEST_FILE_MB } = {}): Buffer {
  const stored = readStored(file, { limitMb });
  return isGzipped(file) ? gunzipped(stored, shown(file), limitMb) : stored;
}

/** UTF-8 text with `\n` line endings. */
export function readText(file: string, { limitMb = LARGEST_FILE_MB } = {}): string {
  const bytes = readBytes(file, { limitMb });
  let text: string;
  try {
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (error) {
    const line = bytes.toString().split('\uFFFD', 1)[0]!.split('\n').length;
    throw unreadable(line > 1 ? `${shown(file)}:${line}` : shown(file), error);
  }
  return text.includes('\r') ? text.replaceAll(/\r\n?/g, '\n') : text;
}

/** Enough of a file to tell its kind by. A pipe gives none, since it can be read only once. */
export function firstText(file: string): string {
  return reading(shown(file), () => {
    if (!statSync(file).isFile()) return '';
    const [descriptor, buffer] = [openSync(file, 'r'), Buffer.alloc(2 ** 12)];
    const bytes = buffer.subarray(0, readSync(descriptor, buffer));
    closeSync(descriptor);
    return String(
      isGzipped(file) ? gunzipSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH }) : bytes,
    );
  });
}

/** The text of a file that a person or a model wrote. */
export function readSource(file: string): string {
  return readText(file, { limitMb: LARGEST_SOURCE_MB });
}

export function parsedJson(text: string, place: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new InputError(
      `${place}: is not JSON: ${messageOf(error)}. Mend it or, if it is cut off, write it again`,
    );
  }
}

function parseJson<T>(text: string, schema: z.ZodType<T>, place: string): T {
  return checked(schema, parsedJson(text, place), () => place);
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

/** What langbench itself wrote, one JSON value a line. Blank lines are passed over. */
export function readJsonLines<T>(file: string, schema: z.ZodType<T>): Row<T>[] {
  const name = shown(file);
  return readText(file)
    .split('\n')
    .flatMap((line, index) => {
      const [text, place] = [line.trim(), `${name}:${index + 1}`];
      return text ? [{ value: parseJson(text, schema, place), text, place }] : [];
    });
}
