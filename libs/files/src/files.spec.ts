import {
  readdirSync,
  readFileSync,
  lstatSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileWith, folderWith } from '@langbench/testing';
import { z } from 'zod';
import {
  fileDigest,
  openDatabase,
  openShelf,
  readJsonLines,
  readText,
  readYaml,
  writeText,
} from '.';

const Row = z.object({ n: z.int() });

describe('reading', () => {
  it.each([
    ['a BOM', '\uFEFF{"n":1}\n{"n":2}\n'],
    ['CRLF', '{"n":1}\r\n{"n":2}\r\n'],
    ['blank lines and no last newline', '\n{"n":1}\n \t\n{"n":2}'],
    ['gzip', gzipSync('{"n":1}\n{"n":2}\n'), 'rows.GZ'],
  ])('takes JSON lines with %s', (_, content, name = 'rows') => {
    expect(readJsonLines(fileWith(content, name), Row).map(({ value }) => value.n)).toEqual([1, 2]);
  });

  it.each([
    ['{"n":1}\n\n{"n":', /file:3: is not JSON/],
    ['{"m":1}', /file:1: n: is missing/],
    [Buffer.from('{"n":"é"}', 'latin1'), /file: cannot be read: .*utf-8/],
  ])('names the place and the cause of a fault', (content, message) => {
    expect(() => readJsonLines(fileWith(content), Row)).toThrow(message);
  });

  it('refuses a file past the limit without reading it', () => {
    const file = fileWith('');
    truncateSync(file, 501 * 2 ** 20);
    expect(() => readText(file)).toThrow('it is over 500 MB');
  });

  it('names the line of every fault in YAML', () => {
    const schema = z.strictObject({ rows: z.array(Row) });
    expect(() => readYaml(fileWith('rows:\n  - n: 1\n  - n: x\nrosw: 1\n'), schema)).toThrow(
      /file:3: rows.1.n: .*\n.*file:4: .*"rosw"/,
    );
    expect(() => readYaml(fileWith('rows: []\nrows: []\n'), schema)).toThrow(/file:2: .*unique/);
  });
});

describe('writing', () => {
  it('goes through a link, and leaves no draft', () => {
    const folder = folderWith({ real: 'old' });
    symlinkSync('real', join(folder, 'link'));
    writeText(join(folder, 'link'), 'new');
    expect(readFileSync(join(folder, 'real'), 'utf8')).toBe('new');
    expect(lstatSync(join(folder, 'link')).isSymbolicLink()).toBe(true);
    expect(readdirSync(folder)).toEqual(['link', 'real']);
  });

  it('reports a full disk', () => {
    expect(() => writeText('/dev/full', 'text')).toThrow(
      '/dev/full: cannot be written: no space left on device',
    );
  });
});

it("notices a change that keeps a file's size", async () => {
  const [file, memory] = [fileWith('one'), openShelf(join(folderWith(), 'digests.db'))];
  const before = await fileDigest(file, memory);
  await new Promise((resolve) => setTimeout(resolve, 20));
  writeFileSync(file, 'two');
  expect(await fileDigest(file, memory)).not.toBe(before);
  memory.close();
});

it('migrates a database once, and refuses one from a later release', () => {
  const file = join(folderWith(), 'a.db');
  const migrations = ['CREATE TABLE t (n); INSERT INTO t VALUES (1)', 'UPDATE t SET n = n + 1'];
  openDatabase(file, migrations.slice(0, 1)).close();
  openDatabase(file, migrations).close();
  const database = openDatabase(file, migrations);
  expect(database.prepare('SELECT n FROM t').pluck().all()).toEqual([2]);
  database.close();
  expect(() => openDatabase(file, [])).toThrow('a newer langbench wrote it');
});
