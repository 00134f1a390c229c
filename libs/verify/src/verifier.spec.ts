import { join } from 'node:path';
import { openShelf } from '@langbench/files';
import {
  childrenNamed,
  eventually,
  folderWith,
  LIMITS,
  naming,
  processesNamed,
  TRIPLE,
  verdictsOn,
  withVerifier,
} from '@langbench/testing';
import { batches } from './batches';
import { judge } from './oracle';

const RIGHT = 'def triple(n):\n    return 3 * n\n';

describe('the verifier', () => {
  /** How many of the programs really run, given what the cache in `folder` already holds. */
  function executed(folder, codes, { oracle = TRIPLE, toolchain = {}, ...options } = {}) {
    return withVerifier(
      'python',
      { cache: openShelf(join(folder, 'cache.db')), ...options },
      async (verifier, venue) => {
        const tasks = codes.map((code) => ({ code, oracle }));
        await verifier.verify({ ...venue, toolchain: { ...venue.toolchain, ...toolchain } }, tasks);
        return verifier.executed;
      },
    );
  }

  it('runs identical programs once, and remembers them', async () => {
    const folder = folderWith();
    expect(await executed(folder, [RIGHT, RIGHT, `${RIGHT}#`])).toBe(2);
    expect(await executed(folder, [RIGHT, `${RIGHT}#`, `${RIGHT}##`])).toBe(1);
  });

  it.each([
    ['cases', { oracle: { ...TRIPLE, cases: TRIPLE.cases.slice(1) } }],
    ['limits', { limits: { ...LIMITS, cpu_seconds: 2 } }],
    ['isolation', { isolation: 'limits' }],
    ['toolchain', { toolchain: { digest: 'another' } }],
  ])('runs a program again under other %s', async (_, change) => {
    const folder = folderWith();
    await executed(folder, [RIGHT]);
    expect(await executed(folder, [RIGHT], change)).toBe(1);
  });

  it('remembers a CPU timeout and not a wall-clock one', async () => {
    const [folder, limits] = [folderWith(), { ...LIMITS, cpu_seconds: 0.2 }];
    const codes = ['while True: pass', 'import time\ntime.sleep(60)'];
    expect(await executed(folder, codes, { limits })).toBe(2);
    expect(await executed(folder, codes, { limits })).toBe(1);
  });

  it('refuses to score anything on a broken toolchain', async () => {
    await expect(
      executed(folderWith(), [RIGHT], { toolchain: { executable: '/absent' } }),
    ).rejects.toThrow("Python's known-good program got runtime_error, so nothing was verified");
  });

  it('gives a process flood its verdict, harms no neighbour and leaves nothing running', async () => {
    const name = `bomb${process.pid}`;
    const flood = `import os\n${naming(name)}\nwhile True:\n    try: os.fork()\n    except OSError: pass`;
    const verdicts = await verdictsOn('python', TRIPLE, [RIGHT, flood, `${RIGHT}#`]);
    expect(verdicts.map((verdict) => verdict.class)).toEqual([
      'pass',
      expect.stringMatching(/timeout|memory/),
      'pass',
    ]);
    expect(processesNamed(name)).toEqual([]);
  });

  it.each([
    ['python', (at) => `def triple(n):\n    while ${at}: pass`, RIGHT],
    [
      'typescript',
      (at) => `function triple(n: number): number { while (${at} > 0) {} return n; }`,
      'function triple(n: number): number { return 3 * n; }',
    ],
  ])('gives each of many endless %s programs its own verdict', async (language, endless, right) => {
    const codes = [endless(1), right, endless(2), endless(3), `${right}\n`];
    const limits = { ...LIMITS, cpu_seconds: 0.5 };
    const verdicts = await verdictsOn(language, TRIPLE, codes, { limits });
    expect(verdicts.map((verdict) => verdict.class).join()).toBe(
      'timeout,pass,timeout,timeout,pass',
    );
  });

  it("keeps one candidate's text out of the next one's memory", async () => {
    const first = `${RIGHT}print("needle" + "1234")  # needle1234`;
    const scan = `import ctypes, re
for line in open('/proc/self/maps'):
    span, mode = line.split()[:2]
    start, end = (int(part, 16) for part in span.split('-'))
    if mode == 'rw-p' and re.search(b'needle[0-9]{4}', ctypes.string_at(start, end - start)): raise Exception('found')
${RIGHT}`;
    const verdicts = await verdictsOn('python', TRIPLE, [first, scan, `# needle5678\n${scan}`]);
    expect(verdicts.map(({ detail }) => detail)).toEqual(['', '', 'Exception: found']);
  });

  it('leaves no child process behind when it is closed, not even a dead one', async () => {
    const before = childrenNamed('bwrap');
    await verdictsOn('python', TRIPLE, [RIGHT]);
    expect(childrenNamed('bwrap')).toEqual(before);
  });

  it('stops at once when told to, and leaves nothing running', async () => {
    const [name, stop] = [`stop${process.pid}`, new AbortController()];
    const options = { signal: stop.signal, limits: { ...LIMITS, cpu_seconds: 600 } };
    const running = verdictsOn('python', TRIPLE, [`${naming(name)}\nwhile True: pass`], options);
    await eventually(() => processesNamed(name).length > 0);
    stop.abort();
    await expect(running).rejects.toMatchObject({ name: 'AbortError' });
    await eventually(() => processesNamed(name).length === 0);
  });
});

describe('the oracle', () => {
  const verdictOn = (value, returns, type) =>
    judge([value], {
      signature: { name: 'f', parameters: [], returns: type },
      cases: [{ args: [], returns }],
    }).class;

  it.each([
    ['pass', 0.1 + 0.2, 0.3, 'float'],
    ['pass', 1e9 + 100, 1e9, 'float'],
    ['wrong_answer', 0.300_01, 0.3, 'float'],
    ['wrong_answer', null, 0, 'float'],
    ['wrong_answer', 1e9 + 1, 1e9, 'int'],
    ['wrong_answer', true, 1, 'int'],
    ['wrong_answer', ['1'], [1], { list: 'int' }],
    ['wrong_answer', [1, 2], [1], { list: 'int' }],
    ['wrong_answer', 'a', ['a'], { list: 'str' }],
  ])('gives %s to %j where %j is expected', (expected, value, returns, type) => {
    expect(verdictOn(value, returns, type)).toBe(expected);
  });

  it('names the first case missed, and needs a result for each', () => {
    expect(judge([6, 0, 0], TRIPLE).detail).toBe('triple(-5) returned 0, not -15');
    expect(judge([6], TRIPLE).class).toBe('wrong_answer');
  });
});

it('splits work evenly, and among workers only when there is enough', () => {
  const sizes = (count, most, workers) =>
    batches(Array(count).fill(0), most, workers).map(({ length }) => length);
  expect([sizes(0, 10, 2), sizes(4, 10, 2), sizes(8, 10, 2), sizes(21, 10, 2)]).toEqual([
    [],
    [4],
    [4, 4],
    [6, 6, 6, 3],
  ]);
});
