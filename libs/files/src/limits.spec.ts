import { gzipSync } from 'node:zlib';
import { fileWith } from '@langbench/testing';
import { z } from 'zod';
import { packageFile, readRows, readSource, readText, readYaml } from '.';
import * as limits from './limits';

const { DEEPEST, LARGEST_ROW_MB, LARGEST_SOURCE_MB, MB, MOST_ALIASES, MOST_ROWS } = limits;
const rows = (text, name) => [...readRows(fileWith(text, name), z.unknown())];
const yaml = (text) => readYaml(fileWith(text), z.unknown());
const nested = (depth) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;

it('takes a source file at the limit, and none past it, however well it is packed', () => {
  const text = 'a'.repeat(LARGEST_SOURCE_MB * MB);
  expect(readSource(fileWith(text))).toHaveLength(text.length);
  expect(() => yaml(`${text}a`)).toThrow('it is over 2 MB');
  expect(() => readSource(fileWith(gzipSync(`${text}a`), 'a.gz'))).toThrow('it is over 2 MB');
});

it.each([
  ['t.jsonl', '{"a":"', '"}'],
  ['t.json', '[{"a":"', '"}]'],
])('refuses one enormous row in %s', (name, before, after) => {
  const text = before + 'a'.repeat(LARGEST_ROW_MB * MB) + after;
  expect(() => rows(text, name)).toThrow(':1: is a row of over 32 MB');
});

it('refuses too many rows before it reads any', () => {
  const file = fileWith('{}\n'.repeat(MOST_ROWS + 1));
  expect(() => readRows(file, z.unknown()).next()).toThrow('has more than 2,000,000 rows');
});

it.each([
  ['a row', rows],
  ['YAML', yaml],
])('takes %s nested to the limit, and no deeper', (_, read) => {
  expect(JSON.stringify(read(nested(DEEPEST)))).toContain('[[]]');
  expect(() => read(nested(DEEPEST + 1))).toThrow(':1: is nested more than 100 deep');
  expect(() => read(nested(20_000))).toThrow(':1: is nested more than 100 deep');
});

it('refuses aliases that multiply or hold themselves, and takes many plain ones', () => {
  const levels = Array.from({ length: 30 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`);
  expect(() => yaml(`a0: &a0 [x]\n${levels.join('')}`)).toThrow('over 1000 copies');
  expect(() => yaml('&a [*a]')).toThrow('is nested more than 100 deep');
  expect(yaml(`[&a x${', *a'.repeat(MOST_ALIASES)}]`)).toHaveLength(MOST_ALIASES + 1);
  expect(() => yaml('- &a x\n- *a\n'.repeat(MOST_ALIASES + 1))).toThrow(':2002: its aliases');
});

it('has each limit in the manual', () => {
  const page = readText(packageFile('docs', 'limits.md'));
  for (const [name, value] of Object.entries(limits))
    if (typeof value === 'number' && name !== 'MB')
      expect(page).toContain(
        `| ${value.toLocaleString('en-US')}${name.endsWith('_MB') ? ' MB' : ''} `,
      );
});
