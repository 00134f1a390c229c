import { gzipSync } from 'node:zlib';
import {
  corpusBench,
  folderWith,
  jsonLines,
  langbench,
  problemFiles,
  scriptedProvider,
} from '@langbench/testing';

process.env.XDG_CONFIG_HOME = folderWith();

const statement = 'Count the whole weeks in n days, and take no notice of any days left over.';
const FILES = {
  ...problemFiles(
    'weeks',
    '# training_eligible: false\ndef weeks(n):\n    return n // 7\n',
    [[7, 1]],
    {
      statement,
      training_eligible: false,
    },
  ),
  'clean.txt': 'Count the whole weeks.\n',
  'data/leaky.jsonl.gz': gzipSync(
    jsonLines([{ text: 'Hello' }, { messages: [{ content: statement }] }]),
  ),
  'empty.jsonl': '',
  'empty.gz': gzipSync('\uFEFF\r\n'),
  'torn.gz': gzipSync(statement).subarray(0, 30),
  'table.parquet': Buffer.from([0x50, 0x41, 0x52, 0x31, 0xff]),
};
const LEAK = 'leaky.jsonl.gz:2: holds 100% of the statement of held-out problem "weeks"';

describe('langbench leakage', () => {
  const cwd = folderWith(FILES);

  it.each([
    ['clean.txt', 0, 'Found none of 1 held-out problem'],
    ['data', 1, LEAK],
    ['empty.jsonl', 2, 'empty.jsonl: is empty'],
    ['empty.gz', 2, 'empty.gz: is empty'],
    ['torn.gz', 2, 'torn.gz: cannot be read: unexpected end of file'],
    ['table.parquet', 2, 'table.parquet: cannot be read'],
    ['absent.txt', 2, 'absent.txt: there is no such file'],
  ])('on %s exits with %i', async (file, exitCode, text) => {
    expect(
      await langbench(['leakage', file, '--problems', 'problems'], { cwd, all: true }),
    ).toMatchObject({ exitCode, all: expect.stringContaining(text) });
  });
});

it('a leak blocks its own model alone, and is searched for again only when the data changes', async () => {
  const { baseUrl } = await scriptedProvider(() => ({ text: 'No.' }));
  const model = (id, data) => ({
    id,
    provider: 'openai-compatible',
    baseUrl,
    model: 'scripted',
    trainingData: [data],
  });
  const bench = corpusBench(
    FILES,
    {},
    { models: [model('base', 'clean.txt'), model('tuned', 'data')] },
  );
  const said = await bench.run();
  expect(said).toMatch(/Not run: tuned.python.C0\. Its training data leaks: /);
  expect(said).toContain(LEAK);
  expect(bench.query('SELECT model FROM arm')).toEqual([['base']]);
  expect(await bench.run()).not.toContain('Searching');

  bench.edit({ 'data/leaky.jsonl.gz': gzipSync('{}') });
  expect(await bench.run()).not.toContain('Not run');
});
