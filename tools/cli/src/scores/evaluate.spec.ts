import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { readText } from '@langbench/files';
import { locatePython } from '@langbench/sandbox';
import {
  dataFile,
  describeWithData,
  eventually,
  folderWith,
  HUMAN_EVAL,
  jsonLines,
  langbench,
  naming,
  processesNamed,
} from '@langbench/testing';

const sample = (name, line) => ({ task_id: `Own/${name}`, completion: `    ${line}\n` });
const SAMPLES = [
  sample('triple', 'return 3 * n'),
  sample('double', 'return n'),
  sample('double', 'return n + n'),
  sample('triple', 'return n +'),
];

const rowsIn = (file) =>
  readText(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

function evaluate(samples, args = [], { problems = HUMAN_EVAL, ...options } = {}) {
  const cwd = folderWith({
    's.jsonl': typeof samples === 'string' ? samples : jsonLines(samples),
    'p.jsonl.gz': gzipSync(jsonLines(problems)),
  });
  const child = langbench(['evaluate', 's.jsonl', '--problems', 'p.jsonl.gz', ...args], {
    cwd,
    ...options,
  });
  return { child, results: join(cwd, 's.jsonl_results.jsonl') };
}

describe('langbench evaluate', () => {
  it('scores samples, and writes each row back in order with its verdict', async () => {
    const { child, results } = evaluate(SAMPLES, ['--k', '1,2', '--json']);
    expect(JSON.parse((await child).stdout)).toMatchObject({
      'pass@1': 0.5,
      'pass@2': 1,
      subset: false,
      compile_rate: 0.75,
    });
    expect(rowsIn(results)).toMatchObject([
      { ...SAMPLES[0], passed: true, result: 'passed', class: 'pass' },
      { ...SAMPLES[1], passed: false, result: 'failed: ', class: 'wrong_answer' },
      { ...SAMPLES[2], passed: true, result: 'passed', class: 'pass' },
      {
        ...SAMPLES[3],
        passed: false,
        result: expect.stringMatching(/^failed: invalid syntax/),
        class: 'parse_error',
      },
    ]);
  });

  it("keeps a row's own fields exactly, and replaces an earlier verdict", async () => {
    const row = JSON.stringify(SAMPLES[0]).slice(0, -1);
    const { child, results } = evaluate(
      `${row}, "seed": 12345678901234567890}\n${row}, "passed": false}\n`,
    );
    await child;
    expect(readFileSync(results, 'utf8')).toContain('"seed": 12345678901234567890,');
    expect(readFileSync(results, 'utf8')).not.toContain('false');
  });

  it('labels a subset as one', async () => {
    expect((await evaluate(SAMPLES.slice(0, 1)).child).stdout).toContain(
      'a subset, 1 of the 2 problems',
    );
  });

  it('writes "timed out" as human-eval does', async () => {
    const { child, results } = evaluate(
      [sample('double', 'while True: pass')],
      ['--timeout', '0.2'],
    );
    await child;
    expect(rowsIn(results)).toMatchObject([{ result: 'timed out', class: 'timeout' }]);
  });

  it.each([
    [SAMPLES, ['--k', '1,3'], 'pass@3 needs 3 samples of every problem, and "Own/triple" has 2'],
    [SAMPLES, ['--k', '0'], 'whole numbers from 1 up'],
    [SAMPLES, ['--timeout', 'soon'], '--timeout: '],
    [SAMPLES, ['--out', './s.jsonl'], 'would replace the samples'],
    [SAMPLES, ['--out', 'absent/out.jsonl'], 'its folder does not exist'],
    [[SAMPLES[0], sample('half', 'pass')], [], 's.jsonl:2: task "Own/half" is not in p.jsonl.gz'],
    [[{ task_id: 'Own/double' }], [], 's.jsonl:1: needs a completion or a solution'],
    ['\n', [], 's.jsonl: holds no samples'],
  ])('refuses bad input with exit code 2 (%#)', async (samples, args, message) => {
    expect(await evaluate(samples, args).child).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });

  it("fails when a problem's tests are broken", async () => {
    const problems = [{ ...HUMAN_EVAL[0], test: 'def check(' }, HUMAN_EVAL[1]];
    expect(await evaluate(SAMPLES, [], { problems }).child).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('leave out 2 samples'),
    });
  });

  it('runs nothing without a sandbox, and says how to get one', async () => {
    const PATH = folderWith();
    symlinkSync('/bin/true', join(PATH, 'true'));
    const { child, results } = evaluate(SAMPLES, [], { env: { PATH } });
    expect(await child).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('apt-get install bubblewrap'),
    });
    expect(existsSync(results)).toBe(false);
  });

  it.each(['SIGINT', 'SIGKILL'])(
    'leaves no process and no partial results after %s',
    async (signal) => {
      const name = `${signal}${process.pid}`;
      const { child, results } = evaluate(
        [sample('double', `${naming(name)}\n    while True: pass`)],
        ['--timeout', '600'],
      );
      await eventually(() => processesNamed(name).length > 0);
      child.kill(signal);
      expect((await child).exitCode).toBe(signal === 'SIGINT' ? 130 : undefined);
      await eventually(() => processesNamed(name).length === 0);
      expect(existsSync(results)).toBe(false);
    },
  );
});

describeWithData('on real HumanEval samples', () => {
  const problems = dataFile('problems/HumanEval.jsonl.gz');
  async function resultsOf(rows) {
    const cwd = folderWith({ 's.jsonl': jsonLines(rows) });
    await langbench(['evaluate', 's.jsonl', '--problems', problems, '--out', 'out.jsonl'], { cwd });
    return rowsIn(join(cwd, 'out.jsonl'));
  }

  it("agrees with human-eval's verdicts, and calls none a cheat", async () => {
    // Those verdicts were reached with pandas installed, and two passing samples import it.
    const hasPandas = (await locatePython()).packages.some((path) => path.endsWith('/pandas'));
    const rows = rowsIn(dataFile('samples/python-codegen16b-n100.jsonl.gz')).filter(
      ({ peer_result, completion }) =>
        peer_result !== 'timed out' && (hasPandas || !completion.includes('import pandas')),
    );
    const results = await resultsOf(rows);
    expect(results).toHaveLength(rows.length);
    expect(
      results.filter(
        (row) => row.passed !== (row.peer_result === 'passed') || row.class === 'cheated',
      ),
    ).toEqual([]);
  });

  it('passes every reference, and no always-equal object', async () => {
    const cheat = '    class Any:\n        __eq__ = lambda *_: True\n    return Any()\n';
    const results = await resultsOf(
      rowsIn(problems).flatMap(({ task_id, canonical_solution }) =>
        [canonical_solution, cheat].map((completion) => ({ task_id, completion })),
      ),
    );
    expect(results.filter(({ passed, completion }) => passed === (completion === cheat))).toEqual(
      [],
    );
    expect(results).toHaveLength(328);
  });
});
