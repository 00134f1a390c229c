/** A table that a user brings: JSON lines, a JSON array, indented JSON objects, or CSV. */
import { createRequire } from 'node:module';
import { InputError } from '@langbench/records';
import type * as Csv from 'csv-parse/sync';
import type * as Jsonc from 'jsonc-parser';
import type { z } from 'zod';
import { understood } from './checked';
import { LARGEST_ROW_MB, MB, MOST_ROWS } from './limits';
import { parsedJson, readText, shown, type Row } from './read';
import { foldedKey } from './spelling';

const require = createRequire(import.meta.url);

/** A row as one line of JSON, with the line of the file on which it begins. */
type RowText = [text: string, line: number];

const TOO_MANY = `has more than ${MOST_ROWS.toLocaleString('en-US')} rows; split it`;
const TOO_LARGE = `is a row of over ${LARGEST_ROW_MB} MB; leave out the fields that are not needed`;

export const isCsv = (file: string): boolean => /\.[ct]sv(\.gz)?$/i.test(file);

function* lines(text: string): Iterable<RowText> {
  for (let [start, line] = [0, 1]; start < text.length; line++) {
    const end = text.indexOf('\n', start) + 1 || text.length;
    const row = text.slice(start, end).trim();
    if (row) yield [row, line];
    start = end;
  }
}

/** Cut out as text, so that numbers that JavaScript would round stay as they are. */
function* objects(text: string, name: string): Iterable<RowText> {
  const scanner = (require('jsonc-parser') as typeof Jsonc).createScanner(text, true);
  let [depth, start, line, lists] = [0, 0, 1, 0];
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const at = scanner.getTokenOffset();
    const mark = text[at]!;
    if (depth === 0) {
      [start, line] = [at, scanner.getTokenStartLine() + 1];
      lists += Number(mark === '[') - Number(mark === ']');
      if (!'[],{'.includes(mark))
        throw new InputError(`${name}:${line}: is not a row; give each row as a JSON object`);
    }
    if (at - start > LARGEST_ROW_MB * MB) throw new InputError(`${name}:${line}: ${TOO_LARGE}`);
    if (mark === '{') depth++;
    if (mark === '}' && --depth === 0)
      yield [text.slice(start, at + 1).replaceAll(/\n\s*/g, ' '), line];
  }
  if (depth > 0 || lists > 0)
    throw new InputError(`${name}:${line}: is cut off; write or copy the file again`);
}

/** Its columns are named by the first row with two cells, so a title may stand above them. */
function csv(text: string, name: string): Iterable<RowText> {
  const { parse, CsvError } = require('csv-parse/sync') as typeof Csv;
  const rows: RowText[] = [];
  let [columns, line] = [[] as string[], 1];
  function refuse(cause: string): never {
    throw new InputError(`${name}:${line}: ${cause}`);
  }
  function take(cells: string[]): void {
    const filled = cells.findLastIndex((cell) => cell.trim()) + 1;
    if (columns.length === 0) {
      if (cells.filter(Boolean).length > 1) columns = cells.slice(0, filled);
      const keys = columns.map(foldedKey).filter(Boolean).toSorted();
      const twice = keys.find((key, index) => key === keys[index + 1]);
      if (twice) refuse(`has two columns called "${twice}"; rename one, or put the names first`);
    } else if (filled > 0) {
      if (cells.length < columns.length || filled > columns.length)
        refuse(
          `does not fit the ${columns.length} columns named above; mend the row, or remove it`,
        );
      const row = Object.fromEntries(columns.map((column, index) => [column, cells[index]]));
      if (rows.push([JSON.stringify(row), line]) > MOST_ROWS) refuse(TOO_MANY);
    }
  }
  try {
    parse(text, {
      delimiter: /[,;\t]/.exec(text)?.[0] ?? ',',
      relax_column_count: true,
      max_record_size: LARGEST_ROW_MB * MB,
      on_record(cells, { lines: last }) {
        take(cells);
        line = last + 1;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    if (error.code === 'CSV_MAX_RECORD_SIZE') refuse(TOO_LARGE);
    refuse('has a quote that is stray or never closed, or is cut off; export the file again');
  }
  if (columns.length === 0 && text.trim())
    throw new InputError(`${name}:1: has only one column; export them all, with their names`);
  return rows;
}

/** CSV is known by its name. Blank lines are passed over. */
export function* readRows<T>(file: string, schema: z.ZodType<T>): Generator<Row<T>> {
  const [whole, name] = [readText(file), shown(file)];
  const isIndented = /^\s*(?:\[|\{[ \t]*\n)/.test(whole);
  const texts: RowText[] = [];
  for (const one of (isCsv(file) ? csv : isIndented ? objects : lines)(whole, name))
    if (texts.push(one) > MOST_ROWS) throw new InputError(`${name}:${one[1]}: ${TOO_MANY}`);
  for (const [text, line] of texts) {
    const place = `${name}:${line}`;
    if (text.length > LARGEST_ROW_MB * MB) throw new InputError(`${place}: ${TOO_LARGE}`);
    if (!text.startsWith('{'))
      throw new InputError(
        `${place}: is not JSON lines; give one object a line or, if this is CSV, name the file .csv`,
      );
    yield { value: understood(schema, parsedJson(text, place), () => place), text, place };
  }
}
