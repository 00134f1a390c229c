import { randomUUID } from 'node:crypto';
import {
  closeSync,
  existsSync,
  fsyncSync,
  linkSync,
  mkdirSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { gzipSync } from 'node:zlib';
import { CheckFailure } from '@langbench/records';
import { causeOf, isGzipped, readBytes, shown } from './read';

const PIECE = 2 ** 16;

type Pieces = Iterable<string | Uint8Array>;

function pour(
  file: string,
  pieces: Pieces,
  { flush, mode }: { flush: boolean; mode?: number | undefined },
): void {
  const descriptor = openSync(file, 'w', mode);
  try {
    for (const piece of pieces) writeFileSync(descriptor, piece);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** `place` gives the finished draft its name. */
function drafted(file: string, pieces: Pieces, place: typeof renameSync, mode?: number): void {
  const draft = `${file}.${randomUUID()}.tmp`;
  mkdirSync(dirname(file), { recursive: true });
  try {
    pour(draft, pieces, { flush: true, mode });
    place(draft, file);
  } finally {
    rmSync(draft, { force: true });
  }
}

const unwritten = (file: string, error: unknown): Error =>
  new CheckFailure(`${shown(file)}: cannot be written: ${causeOf(error)}`);

function write(file: string, texts: Iterable<string>): void {
  const pieces = isGzipped(file) ? [gzipSync([...texts].join(''))] : texts;
  try {
    const existing = statSync(file, { throwIfNoEntry: false });
    // A device or a pipe, such as /dev/null, is written to and never replaced.
    if (existing && !existing.isFile()) pour(file, pieces, { flush: false });
    else drafted(existing ? realpathSync(file) : file, pieces, renameSync, existing?.mode);
  } catch (error) {
    throw unwritten(file, error);
  }
}

/** Writes a file whole unless it exists, and says whether this call did. Of several, one wins. */
export function writeOnce(file: string, content: string | Pieces, mode?: number): boolean {
  try {
    drafted(file, typeof content === 'string' ? [content] : content, linkSync, mode);
    return true;
  } catch (error) {
    if (existsSync(file)) return false;
    throw unwritten(file, error);
  }
}

/**
 * Writes a file whole or not at all: a crash or a full disk leaves what was there before.
 * A name that ends in `.gz` is gzipped.
 */
export function writeText(file: string, text: string | Iterable<string>): void {
  write(file, typeof text === 'string' ? [text] : text);
}

/** Replaces the text of a user's file, which keeps its byte order mark and its kind of line end. */
export function rewriteText(file: string, text: string): void {
  const old = existsSync(file) ? readBytes(file).toString() : '';
  const mark = old.startsWith('\uFEFF') ? '\uFEFF' : '';
  writeText(file, mark + (old.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text));
}

export function writeJson(file: string, value: unknown): void {
  writeText(file, `${JSON.stringify(value, null, 2)}\n`);
}

function* linesOf(rows: Iterable<unknown>): Generator<string> {
  let piece = '';
  for (const row of rows) {
    piece += `${JSON.stringify(row)}\n`;
    if (piece.length < PIECE) continue;
    yield piece;
    piece = '';
  }
  yield piece;
}

/** The rows need never be in memory together. */
export function writeJsonLines(file: string, rows: Iterable<unknown>): void {
  write(file, linesOf(rows));
}
