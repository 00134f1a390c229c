import { linkSync, readFileSync, statSync, chmodSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { fileWith, folderWith } from '@langbench/testing';
import { z } from 'zod';
import {
  assertWritable,
  filesUnder,
  firstText,
  GivenPath,
  readRows,
  readToml,
  readYaml,
  setInYaml,
} from '.';

describe('a table', () => {
  const Row = z.object({ task_id: z.string(), passed: z.boolean(), share: z.number().optional() });
  const ROWS = [
    { task_id: 'a,\n"b"', passed: true, share: 0.5 },
    { task_id: '001', passed: false },
  ];
  const LINES = ROWS.map((row) => `${JSON.stringify(row)}\n`);
  const CSV = 'task_id,passed,share\n"a,\n""b""",true,0.5\n001,false,\n';
  const read = (name, content) => [...readRows(fileWith(content, name), Row)];

  it.each([
    ['files joined with their BOMs', 't.jsonl', LINES.map((line) => `\uFEFF${line}`).join('')],
    ['an array', 't.json', JSON.stringify(ROWS)],
    ['an indented array', 't.jsonl', JSON.stringify(ROWS, null, '\t')],
    ['what jq prints', 't.jsonl', ROWS.map((row) => JSON.stringify(row, null, 2)).join('\n')],
    ['CSV', 'my table.CSV', CSV],
    ['gzipped CSV', 't.csv.gz', gzipSync(CSV)],
    ['tabs', 't.tsv', 'task_id\tpassed\tshare\n"a,\n""b"""\t1\t50%\n001\t0\t\n'],
    ["pandas's index", 't.csv', ',task_id,passed,share\n0,"a,\n""b""",True,0.5\n1,001,False,\n'],
    [
      "a German spreadsheet's export",
      't.csv',
      '\uFEFFRun 3;;;\r\n;;;\r\nTask ID;Passed ;Share;\r\n"a,\r\n""b""";TRUE;0,5;\r\n;;;\r\n001;no;;\r\n',
    ],
  ])('is the same as %s', (_, name, content) => {
    expect(read(name, content).map(({ value }) => value)).toEqual(ROWS);
  });

  it('gives each row of an array as one line, with its digits and its place', () => {
    const [row] = read(
      't.json',
      '[\n{"task_id": "a",\n  "passed": true, "seed": 12345678901234567891}]',
    );
    expect(row.text).toBe('{"task_id": "a", "passed": true, "seed": 12345678901234567891}');
    expect(row.place).toMatch(/t.json:2$/);
  });

  it.each([
    ['t.jsonl', LINES.join('').slice(0, -9), /:2: is not JSON: .*cut off/],
    ['t.json', JSON.stringify(ROWS).slice(0, -1), /:1: is cut off/],
    ['t.json', JSON.stringify(ROWS, null, 1).slice(0, -9), /:7: is cut off/],
    ['t.json', '["a"]', /:1: is not a row/],
    ['t.txt', CSV, /:1: is not JSON lines.*name the file .csv/],
    ['t.csv', CSV.slice(0, 25), /:2: has a quote .* or is cut off/],
    ['t.csv', CSV.slice(0, -4), /:4: does not fit the 3 columns/],
    ['t.csv', `${CSV}c,true,0,5\n`, /:5: does not fit the 3 columns/],
    ['t.csv', `${CSV}c,maybe,\n`, /:5: passed: expected boolean, not "maybe"; write true or false/],
    ['t.csv', `${CSV}c,true,"1,234"\n`, /:5: share: expected number, not "1,234"/],
    ['t.csv', 'task_id,passed,Passed\n', /:1: has two columns called "passed"/],
    ['t.csv', 'task_id\na\n', /:1: has only one column/],
    ['t.jsonl', Buffer.from(`\uFEFF${LINES[0]}`, 'utf16le'), /Out-File -Encoding utf8/],
    ['t.csv', Buffer.from(`${CSV}é,no,\n`, 'latin1'), /:5: cannot be read: .*CSV UTF-8/],
    ['t.jsonl', gzipSync(LINES[0]), /end its name in .gz/],
    ['t.gz', LINES[0], /take .gz off its name/],
    ['t.gz', gzipSync(LINES[0]).subarray(0, 30), /It is cut off/],
  ])('is refused with the place and the next step (%#)', (name, content, message) => {
    expect(() => read(name, content)).toThrow(message);
  });

  it('shows its first text, however well it is packed', () => {
    const text = Array.from({ length: 20_000 }, (_, n) => n).join();
    expect(firstText(fileWith(gzipSync(text), 't.gz'))).toMatch(/^0,1,2,/);
    expect(firstText(fileWith(text))).toBe(text.slice(0, 4096));
  });

  it('is not a folder, nor a loop of links', () => {
    const folder = folderWith();
    expect(() => [...readRows(folder, Row)]).toThrow('Name a file, not a folder');
    symlinkSync('.', join(folder, 'loop'));
    expect(() => filesUnder(folder)).toThrow('Remove the link');
  });
});

describe('a setting', () => {
  const Settings = z
    .strictObject({
      on: z.boolean(),
      maxSpend: z.number(),
      date: z.iso.date('expected YYYY-MM-DD'),
      tier: z.enum(['T1', 'easy']),
      text: z.string(),
      k: z.array(z.int()),
      names: z.array(z.string()),
      path: GivenPath,
      any: z.unknown(),
      entries: z.array(
        z.discriminatedUnion('kind', [
          z.strictObject({ kind: z.literal('a'), n: z.int() }),
          z.strictObject({ kind: z.literal('b'), n: z.boolean() }),
        ]),
      ),
    })
    .partial();
  const read = (text) => readYaml(fileWith(text), Settings);

  it.each([
    ['on: Yes', { on: true }],
    ['on: "FALSE"', { on: false }],
    ['Max_Spend: " 2.5"', { maxSpend: 2.5 }],
    ['maxSpend: 1.1%', { maxSpend: 0.011 }],
    ['tier: t1', { tier: 'T1' }],
    ['tier: Easy', { tier: 'easy' }],
    ['k: "10"\nnames: vox', { k: [10], names: ['vox'] }],
    ['names:\n  # - vox\non: ""', {}],
    ['text: " Yes "\nany: ["1", no]', { text: ' Yes ', any: ['1', 'no'] }],
    ['path: ..\\my data\\new', { path: '../my data/new' }],
    ['path: ~/weights', { path: `${homedir()}/weights` }],
    [
      'entries: [&a { kind: A, n: "1" }, { <<: *a, kind: B }]',
      {
        entries: [
          { kind: 'a', n: 1 },
          { kind: 'b', n: true },
        ],
      },
    ],
    ...['2027/1/4', '2027.01.04', '4 Jan 2027', 'January 4, 2027', '2027-01-04T00:00:00Z'].map(
      (date) => [`date: ${date}`, { date: '2027-01-04' }],
    ),
  ])('may be typed as %j', (text, value) => {
    expect(read(text)).toStrictEqual(value);
  });

  it.each([
    ['date: 01/04/2027', /:1: date: expected YYYY-MM-DD/],
    ['date: 2027/02/30', /:1: date: expected YYYY-MM-DD/],
    ['on: no\nText: 3.10', /:2: text: expected string, not 3.1; put it in quotes/],
    ['names: vox, python', /names: .*write a list/],
    ['on: no\nON: yes', /Unrecognized key: "ON"; choose from on, maxSpend/],
    ['entries: [{ kind: B, n: 7 }]', /^[^\n]*entries.0.n: expected boolean[^\n]*$/],
    ['path: "data\\new"', /:1: path: .*single quotes/],
    ['path: "..\\problems"', /:1: .*single quotes/],
    ['any: [!word]', /:1: .*begins with ! in quotes/],
    ['k:\n\t- 1', /:2: is indented with a tab/],
    ['on: no\n---\non: yes', /:2: begins a second document/],
    ['# To do\n', /:1: is empty/],
  ])('is refused where it is in doubt: %j', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('is read in the same way from TOML', () => {
    expect(readToml(fileWith('On = "yes"'), Settings)).toEqual({ on: true });
  });
});

describe("a user's file", () => {
  it('keeps its BOM, line ends, comments and permissions through an edit', () => {
    const file = fileWith('\uFEFF# Mine\r\nCases:\r\n  - args: [1] # one\r\n');
    chmodSync(file, 0o600);
    setInYaml(file, [{ path: ['cases', 0], key: 'returns', value: 2 }]);
    expect(readFileSync(file, 'utf8')).toBe(
      '\uFEFF# Mine\r\nCases:\r\n  - args: [1] # one\r\n    returns: 2\r\n',
    );
    expect(statSync(file).mode & 0o777).toBe(0o600);
  });

  it.each([
    ['hard link', 'would replace the samples'],
    ['.', 'is a folder'],
    ['out.csv', 'would not hold CSV'],
  ])('is safe from --out %s', (out, message) => {
    const folder = folderWith({ samples: 'mine' });
    const samples = join(folder, 'samples');
    linkSync(samples, join(folder, 'hard link'));
    expect(() => assertWritable({ out: join(folder, out) }, { samples })).toThrow(message);
  });
});
