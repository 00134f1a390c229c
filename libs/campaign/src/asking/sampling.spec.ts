import { setTimeout } from 'node:timers/promises';
import { packageFile } from '@langbench/files';
import {
  alwaysDoubles,
  folderWith,
  langbench,
  DEAR as pricing,
  scriptedBench,
} from '@langbench/testing';
import { execa } from 'execa';

Object.assign(process.env, {
  XDG_CONFIG_HOME: folderWith(),
  TEST_KEY: 'sk-a-secret-of-some-length',
});

describe('the draws', () => {
  it('are n for each problem, each with its own seed, and show no hidden case', async () => {
    const bench = await scriptedBench(alwaysDoubles);
    await bench.run({ last: 'sample' });
    expect(new Set(bench.requests.map(({ body }) => body.seed)).size).toBe(6);
    const prompts = bench.requests.map(({ body }) => body.messages[0].content).join();
    expect(prompts).toContain('double(1) returns 2');
    expect(prompts).not.toContain('1001');
  });

  it('are asked for again only where the request or the weights are new', async () => {
    const bench = await scriptedBench(alwaysDoubles, { files: { a: '1', b: '1', c: '2' } });
    for (const [weights, n, total] of [
      ['a', 3, 6],
      ['b', 4, 8],
      ['c', 3, 14],
    ]) {
      bench.configure({ models: [{ weights: [weights] }], sampling: { n } });
      await bench.run({ last: 'sample' });
      expect(bench.requests).toHaveLength(total);
    }
  });

  it('leave room for reasoning, and have a greedy run, unless the plan says otherwise', async () => {
    const sampling = { max_tokens: undefined, greedy: undefined };
    const bench = await scriptedBench(alwaysDoubles, { sampling });
    await bench.run({ last: 'sample' });
    expect(bench.requests.map(({ body }) => body.max_tokens)).toEqual(Array(8).fill(16_384));
  });

  it('are paid for once where the greedy run makes the same request', async () => {
    const slowly = (body) => setTimeout(100, alwaysDoubles(body));
    const bench = await scriptedBench(slowly, { sampling: { temperature: 0, greedy: true } });
    await bench.run({ last: 'sample' });
    expect(bench.requests).toHaveLength(6);
  });

  it('keep the greedy run out of the scores', async () => {
    const answer = (body) => (body.temperature === 0 ? { text: 'No.' } : alwaysDoubles(body));
    const { arms, report } = await (
      await scriptedBench(answer, { sampling: { greedy: true } })
    ).published();
    expect(arms[0].greedy.map(({ verdict }) => verdict.class)).toEqual(['no_code', 'no_code']);
    expect(arms[0].settings_sent.map(({ temperature }) => temperature)).toEqual([0.5, 0]);
    expect(report.arms[0]).toMatchObject({ samples: 6, verdicts: { no_code: 0 } });
  });

  it('have no greedy run where temperature is refused, and the summary says why', async () => {
    const options = { sampling: { greedy: true }, models: [{ refuses: ['temperature', 'seed'] }] };
    const { arms, said } = await (await scriptedBench(alwaysDoubles, options)).published();
    expect(arms[0]).toMatchObject({ greedy: [], seed_honoured: false });
    expect(said).toContain('scripted refuses seed and temperature');
  });

  it.each([
    [true, alwaysDoubles],
    [false, (body, count) => alwaysDoubles({ ...body, seed: count })],
    [null, (body) => alwaysDoubles({ ...body, seed: 0 })],
  ])('record %s for whether the seed was honoured', async (honoured, answer) => {
    const bench = await scriptedBench(answer, { sampling: { seed_checks: 2 } });
    expect((await bench.published()).arms[0].seed_honoured).toBe(honoured);
  });

  it('record a stated confidence, which is no part of the code', async () => {
    const stated = ['Confidence: 80%', '**Confidence:** 0.25', 'Confidence: 250%'];
    const answer = (_, count) => ({
      text: `def double(n):\n    return 2 * n\n${stated[count - 1] ?? ''}`,
    });
    const options = { sampling: { stated_confidence: true }, models: [{ concurrency: 1 }] };
    const bench = await scriptedBench(answer, options);
    const samples = (await bench.published()).arms[0].samples.slice(0, 3);
    expect(bench.requests[0].body.messages[0].content).toContain('Confidence: 70%');
    expect(samples.map(({ confidence, verdict }) => [confidence, verdict.class])).toEqual([
      [0.8, 'pass'],
      [0.25, 'pass'],
      [null, 'pass'],
    ]);
  });
});

describe('with 30% of requests failing', () => {
  const FAULTS = [
    { status: 429, message: 'slow down' },
    { status: 500, message: 'internal error' },
    { status: 503, message: 'no capacity' },
    { status: 529, message: 'overloaded' },
    { status: 200, message: 'upstream failed', code: 502 },
    { fault: 'error', text: 'def double(n): return 0', message: 'overloaded' },
    { fault: 'cut', text: 'def double(n): return 0' },
    { fault: 'reset' },
  ];
  const models = ['openai-compatible', 'openrouter', 'anthropic', 'ollama'].map((provider) => ({
    id: provider,
    provider,
    model: provider,
    apiKeyEnv: 'TEST_KEY',
    pricing,
    retries: 12,
  }));
  const options = { models, sampling: { n: 15 }, pages: { '/v1/models': { data: [] } } };
  function byLuck(body) {
    const seed = body.seed ?? body.options?.seed ?? 1;
    return seed % 3 === 0 ? { text: 'No.' } : alwaysDoubles({ ...body, seed });
  }
  /** Bills each reply, and each stream that failed as if it had run to the limit. */
  function faulty(bill) {
    return (body, count) => {
      const fault = count % 10 < 3 && FAULTS[bill.faults++ % FAULTS.length];
      bill.usd += fault ? Number(Boolean(fault.fault)) : 0.07;
      return fault || byLuck(body);
    };
  }

  it("every provider's scores equal a clean run's, and no key is stored", async () => {
    const bill = { usd: 0, faults: 0 };
    const [clean, troubled] = await Promise.all(
      [byLuck, faulty(bill)].map((answer) =>
        scriptedBench(answer, { ...options, maxSpendUsd: 100 }),
      ),
    );
    const [expected, found] = [await clean.published(), await troubled.published()];
    expect(bill.faults / troubled.requests.length).toBeCloseTo(0.3, 1);
    expect(found.report).toEqual(expected.report);
    expect(found.report.run_complete).toBe(true);
    const search = await execa('grep', ['-r', process.env.TEST_KEY, troubled.folder], {
      reject: false,
    });
    expect(search.exitCode).toBe(1);
  });

  it('the cap is never passed, and the run is incomplete until it is raised', async () => {
    const bill = { usd: 0, faults: 0 };
    const bench = await scriptedBench(faulty(bill), { ...options, maxSpendUsd: 12 });
    for (const _ of ['first', 'restarted']) {
      const { report, said } = await bench.published();
      expect(bill.usd).toBeLessThanOrEqual(12);
      expect(report.run_complete).toBe(false);
      expect(said).toContain('the spend cap was reached');
    }
    expect(bill.usd).toBeGreaterThan(6);
    expect(bench.query('SELECT DISTINCT status FROM run')).toEqual([['spend_cap_reached']]);
    bench.configure({ maxSpendUsd: 100 });
    expect((await bench.published()).report.run_complete).toBe(true);
  });
});

it('pays again for nothing that had arrived before a kill -9', async () => {
  let child;
  const answer = (body, count) => {
    if (count === 4) child.kill('SIGKILL');
    return alwaysDoubles(body);
  };
  const bench = await scriptedBench(answer, { models: [{ concurrency: 1 }] });
  const args = [
    packageFile('tools/cli/bin.js'),
    'record',
    '--config',
    bench.config,
    '--out',
    bench.folder,
  ];
  child = execa(process.execPath, args, { reject: false, env: { ...process.env } });
  expect((await child).signal).toBe('SIGKILL');
  expect(await bench.run()).toContain('6 replies, 3 asked for now');
});

it('pays for no run that a bundle is unlikely to hold', async () => {
  const models = Array.from({ length: 130 }, (_, at) => ({ id: `m${at}` }));
  const sampling = { n: 1000, max_tokens: 1000, feedback_turns: 1 };
  const bench = await scriptedBench(alwaysDoubles, { models, sampling });
  await expect(bench.run({ last: 'sample' })).rejects.toThrow(
    '260000 samples would take about 2034 MB, and a bundle must be under 2000 MB',
  );
  expect(bench.requests).toEqual([]);
});

describe('a dry run', () => {
  it('counts what the journal lacks, and needs neither key nor cap', async () => {
    const bench = await scriptedBench(alwaysDoubles);
    await bench.run({ last: 'sample' });
    const sampling = { n: 5, greedy: true, feedback_turns: 1 };
    bench.configure({ models: [{ pricing, apiKeyEnv: 'ABSENT_KEY' }], sampling });
    const { stdout } = await langbench(['dry-run', '--config', bench.config]);
    expect(stdout).toMatch(
      /scripted +6 +\d+ +600 +\$0\.00 +\$6\.00[^]*may add 10 calls[^]*not set/,
    );
    expect(bench.requests).toHaveLength(6);
  });
});
