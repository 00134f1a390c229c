import { join } from 'node:path';
import { alwaysDoubles, folderWith, quietMonitor, scriptedBench } from '@langbench/testing';
import { record } from '..';

process.env.XDG_CONFIG_HOME = folderWith();

const python = (code) => ({ text: `\`\`\`python\n${code}\n\`\`\`` });

describe('feedback turns', () => {
  /** It doubles once it has been told twice. To "triple" it says something that compiles. */
  function slowLearner(body) {
    const stubborn = body.messages.length < 5 && body.messages[0].content.includes('double');
    return stubborn
      ? python(`def double(n):\n    return 2 * * ${body.messages.length}`)
      : alwaysDoubles(body);
  }

  it('show diagnostics until the code compiles, and nothing of the cases', async () => {
    const bench = await scriptedBench(slowLearner, { sampling: { feedback_turns: 3 } });
    const { arms, report } = await bench.published();
    const classes = arms[0].samples.map((one) =>
      [one, ...one.repairs].map(({ verdict }) => verdict.class).join(),
    );
    expect(classes).toEqual([
      ...Array(3).fill('parse_error,parse_error,pass'),
      ...Array(3).fill('wrong_answer'),
    ]);
    expect(report.arms[0].verdicts.pass).toBe(0);
    const { messages } = bench.requests.at(-1).body;
    expect(messages.map(({ role }) => role[0]).join('')).toBe('uauau');
    expect(messages[4].content).toMatch(/compiler rejected[^]*invalid syntax/);
    expect(new Set(bench.requests.map(({ body }) => body.seed)).size).toBe(12);
    await bench.run();
    expect(bench.requests).toHaveLength(12);
  });

  it('that are lost make the run incomplete, and are asked for again', async () => {
    const answer = (body, count) =>
      count === 7 ? { status: 400, message: 'no' } : slowLearner(body);
    const bench = await scriptedBench(answer, { sampling: { feedback_turns: 1 } });
    expect(await bench.run()).toContain('1 of 3 feedback turns were infrastructure errors');
    expect((await bench.published()).report.run_complete).toBe(true);
  });

  it('never quote assert-style tests', async () => {
    const problem = {
      name: 'echo',
      language: 'ts',
      prompt: 'function echo(n: number): number {\n',
      tests:
        "declare var require: any;\nconst assert = require('node:assert');\n\nfunction test() {\n  let candidate = echo;\n  assert.deepEqual(candidate(4242),4242);\n}\n\ntest();",
      stop_tokens: [],
    };
    const answer = () => ({ text: '```ts\nfunction echo(n: 1): number { return absent; }\n```' });
    const bench = await scriptedBench(answer, {
      problems: 'ts.jsonl',
      languages: ['typescript'],
      sampling: { feedback_turns: 1 },
      files: { 'ts.jsonl': JSON.stringify(problem) },
    });
    const [sample] = (await bench.published()).arms[0].samples;
    expect(sample.verdict.detail).toContain('4242');
    expect(sample.repairs[0].diagnostics).toContain('absent');
    expect(JSON.stringify(bench.requests.map(({ body }) => body.messages))).not.toContain('4242');
  });

  it('are recorded and replayed with the rest, and an arm with no recording is not run', async () => {
    const sampling = { feedback_turns: 3, greedy: true };
    const bench = await scriptedBench(slowLearner, { sampling });
    await record(bench.config, bench.folder, quietMonitor());
    const [live, recording] = [await bench.published(), join(bench.folder, 'scripted.jsonl')];
    const replayed = { provider: 'replay', recording, baseUrl: undefined, model: undefined };
    bench.configure({ models: [replayed], conditions: ['C0', 'C3'] });
    const { arms, report } = await bench.published();
    expect(arms).toMatchObject([{ samples: live.arms[0].samples, greedy: live.arms[0].greedy }]);
    expect(report.not_run).toMatchObject([
      { id: 'scripted.python.C3', reason: expect.stringContaining('recording') },
    ]);

    bench.configure({ models: [replayed], sampling: { ...sampling, temperature: 1 } });
    expect((await bench.published()).arms[0].samples[0].verdict.detail).toContain(
      'has no reply to this prompt',
    );
  });
});
