import { execFileSync } from 'node:child_process';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  dataFile,
  describeWithData,
  folderWith,
  HUMAN_EVAL,
  jsonLines,
  langbench,
  scalingProblem,
  scriptedBench,
  scriptedProvider,
} from '@langbench/testing';

const each = (count, row) => Array.from({ length: count }, (_, index) => row(index));
/** A model that passes the first of 40 problems. */
const arena = (model, passed, more) =>
  each(40, (id) => ({ model, example_id: `T/${id}`, pass1: Number(id < passed), ...more }));
const samples = (passed) => each(40, (id) => ({ task_id: `T/${id}`, passed: id < passed }));

function compare(files, ...flags) {
  const texts = Object.entries(files).map(([name, rows]) => [
    name,
    Array.isArray(rows) ? jsonLines(rows) : rows,
  ]);
  const cwd = folderWith(Object.fromEntries(texts));
  return langbench(['compare', ...Object.keys(files), ...flags], { cwd });
}

const pairingOf = async (files, ...flags) =>
  JSON.parse((await compare(files, '--json', ...flags)).stdout);
const names = ({ pairs }) => pairs.map(({ a, b }) => `${a} ${b}`);

describe('langbench compare', () => {
  const THREE = { 'r.jsonl': [...arena('x', 10), ...arena('y', 30), ...arena('z', 24)] };

  it("tests every pair, with Holm's adjustment and a floor", async () => {
    const { pairs } = await pairingOf(THREE);
    const near = (value) => expect.closeTo(value, 12);
    expect(pairs).toMatchObject([
      { a: 'x', b: 'y', difference: -0.5, p_holm: near(3 * 2 ** -19), verdict: 'lower' },
      { a: 'x', b: 'z', difference: -0.35, p_holm: near(2 * 2 ** -13), verdict: 'lower' },
      { a: 'y', b: 'z', difference: 0.15, p_value: near(2 ** -5), verdict: 'unresolved' },
    ]);
    expect(pairs[2].floor).toBeGreaterThan(0.15);
  });

  it('prints a table, in which a name stays text', async () => {
    const { stdout } = await compare({
      'r.jsonl': [...arena('\x1b[2Jx\n', 30), ...arena('y', 10)],
    });
    expect(stdout).toMatch(/^x +y +40 +\+50\.0 \[\+35\.2, \+64\.8\] .* higher$/m);
    expect(stdout).not.toContain('\x1b');
  });

  it('takes a name in another letter case, and true for 1, to be the same', async () => {
    const rows = THREE['r.jsonl'].with(1, { model: 'X ', example_id: 'T/1', pass1: true });
    expect(await pairingOf({ 'r.jsonl': rows })).toEqual(await pairingOf(THREE));
  });

  it('sets each arm against a baseline', async () => {
    expect(names(await pairingOf(THREE, '--baseline', 'y'))).toEqual(['x y', 'z y']);
  });

  it('never pairs across benchmarks, and says which arms share no problem', async () => {
    const rows = ['one', 'two'].flatMap((benchmark_id) =>
      ['x', 'y'].flatMap((model) => arena(model, 5, { benchmark_id })),
    );
    const stray = { benchmark_id: 'two', model: 'z', example_id: 7, pass1: 0.5 };
    const { pairs, notes } = await pairingOf({ 'r.jsonl': [...rows, stray] });
    expect(pairs.map(({ benchmark }) => benchmark)).toEqual(['one', 'two']);
    expect(notes).toEqual(['x and z share no problem', 'y and z share no problem']);
  });

  it("sets samples against eval-arena's counts, without infrastructure errors", async () => {
    const lost = { task_id: 'T/0', passed: false, class: 'infra_error' };
    const files = {
      'mine.jsonl_results.jsonl': [...samples(40), ...samples(0), lost].slice(1),
      'r.jsonl': arena('x', 0, { benchmark_id: 'b', correct: 1, count: 4 }),
    };
    expect((await pairingOf(files, '--k', '2')).pairs).toMatchObject([
      { a: 'mine', problems: 39, unpaired: 1, rate_a: 1, rate_b: 0.5, test: 'sign_flip' },
    ]);
  });

  it('tells apart arms of one name by their files', async () => {
    const files = { 'old/r.jsonl': samples(1), 'new/r.jsonl': samples(2) };
    expect(names(await pairingOf(files))).toEqual(['old/r.jsonl:r new/r.jsonl:r']);
  });

  it('reads what evaluate writes', async () => {
    const answers = (completion) => HUMAN_EVAL.map(({ task_id }) => ({ task_id, completion }));
    const cwd = folderWith({
      'problems.jsonl': jsonLines(HUMAN_EVAL),
      'a.jsonl': jsonLines(answers('    return n * 2\n')),
      'b.jsonl': jsonLines(answers('    return n\n')),
    });
    for (const name of ['a.jsonl', 'b.jsonl'])
      await langbench(['evaluate', name, '--problems', 'problems.jsonl'], { cwd });
    const args = ['compare', 'a.jsonl_results.jsonl', 'b.jsonl_results.jsonl', '--json'];
    expect(JSON.parse((await langbench(args, { cwd })).stdout).pairs).toMatchObject([
      { a: 'a', b: 'b', difference: 0.5, floor: null, verdict: 'unresolved' },
    ]);
  });

  it('reads bundles tier by tier, if their key is trusted', async () => {
    const env = { XDG_CONFIG_HOME: (process.env.XDG_CONFIG_HOME = folderWith()) };
    const bundles = [];
    while (bundles.length < 2) {
      const bench = benchIn({
        ...benchFiles((await scriptedProvider(alwaysDoubles)).baseUrl),
        ...scalingProblem('double', 2, { anchor: true }),
      });
      await bench.run();
      bundles.push(...bench.bundles());
    }
    const { stdout } = await langbench(['compare', ...bundles, '--json'], { env });
    expect(JSON.parse(stdout).pairs).toMatchObject([{ benchmark: 'T3', rate_a: 0.5, problems: 2 }]);
    expect(await langbench(['compare', ...bundles])).toMatchObject({
      exitCode: 1,
      stderr: expect.stringContaining('not a trusted key'),
    });
  });

  it('leaves out the bundle of an incomplete run', async () => {
    const env = { XDG_CONFIG_HOME: (process.env.XDG_CONFIG_HOME = folderWith()) };
    const answer = (body, count) =>
      count === 1 ? { status: 400, message: 'no' } : alwaysDoubles(body);
    const bench = await scriptedBench(answer, { conditions: ['C0', 'C3'] });
    await bench.run();
    expect(await langbench(['compare', ...bench.bundles()], { env })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining('is left out, since its run is incomplete'),
    });
  });

  it('stops at Ctrl-C, though its work never pauses', async () => {
    const pipe = join(folderWith(), 'r.jsonl');
    execFileSync('mkfifo', [pipe]);
    const child = langbench(['compare', pipe], { timeout: 60_000, killSignal: 'SIGKILL' });
    // This opens once the command is reading.
    const writer = await open(pipe, 'w');
    child.kill('SIGINT');
    await writer.close();
    expect((await child).signal).toBe('SIGINT');
  });

  it.each([
    ['', [], 'r.jsonl: holds no results'],
    ['model,pass1\n', [], 'r.jsonl:1: is not JSON'],
    [[{ task_id: 1, completion: '' }], [], 'r.jsonl:1: passed: must be true or false. For samples'],
    [arena('x', 1, { pass1: 50 }), [], 'r.jsonl:1: pass1: must be a share from 0 to 1'],
    [arena('x', 1, { pass1: undefined }), [], 'r.jsonl:1: needs pass1, or correct and count'],
    [arena('x', 1, { correct: 3, count: 2 }), [], 'r.jsonl:1: has more correct than count'],
    [[...arena('x', 1), ...arena('x', 1)], [], 'r.jsonl:41: "x" already has a row for "T/0"'],
    [[...arena('x', 1), ...arena('y', 1, { benchmark_id: 'b' })], [], 'r.jsonl:41: only some rows'],
    [arena('x', 1), [], 'nothing to compare: x has no arm to be set against'],
    [arena('x', 1), ['./r.jsonl'], 'is given twice'],
    [THREE['r.jsonl'], ['--k', '2'], 'lower --k'],
    [THREE['r.jsonl'], ['--baseline', 'w'], 'no arm is called "w"'],
    [each(201, (model) => arena(`m${model}`, 1)[0]), [], 'more than 20000 pairs'],
  ])('refuses bad input (%#)', async (rows, flags, message) => {
    expect(await compare({ 'r.jsonl': rows }, ...flags)).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});

describeWithData("langbench compare on eval-arena's results", () => {
  it('agrees with statsmodels over all 1,176 pairs', async () => {
    const args = ['compare', dataFile('results/arena-humaneval.jsonl'), '--json'];
    const { pairs } = JSON.parse((await langbench(args)).stdout);
    const total = (of) => pairs.reduce((sum, pair) => sum + of(pair), 0);
    expect(pairs).toHaveLength(1176);
    expect(total(({ p_value }) => Math.log(p_value))).toBeCloseTo(-13015.494389, 5);
    expect(total(({ p_holm }) => Math.log(p_holm))).toBeCloseTo(-7712.817193, 5);
  });
});

describe('langbench power', () => {
  const rowsOf = async (...flags) =>
    JSON.parse((await langbench(['power', ...flags, '--json'])).stdout).rows;

  it('says how many problems the usual differences need', async () => {
    expect((await langbench(['power'])).stdout).toMatch(/^ *10 points +168 +80\.1%$/m);
  });

  it('works out whichever of problems, difference and power is not given', async () => {
    expect(await rowsOf('--difference', '10%', '--reversals', '0.025')).toMatchObject([
      { difference: 0.1, problems: 122 },
    ]);
    expect(await rowsOf('--problems', '150')).toMatchObject([
      { difference: expect.closeTo(0.1079, 4) },
    ]);
    expect(await rowsOf('--problems', '31', '--difference', '0.1')).toMatchObject([
      { power: expect.closeTo(0.1066, 4) },
    ]);
  });

  it('shares alpha among claims', async () => {
    expect(await rowsOf('--claims', '5')).toEqual(await rowsOf('--alpha', '0.01'));
  });

  it('says what is out of reach', async () => {
    expect((await langbench(['power', '--problems', '5'])).stdout).toContain('none detectable');
    expect((await langbench(['power', '--difference', '0.1%'])).stdout).toContain('over 100,000');
  });

  it.each([
    [['--difference', '10'], 'Write ten points as 0.1 or 10%'],
    [['--problems', '1.5'], 'Expected a whole number'],
    [['--difference', '0.5', '--reversals', '0.4'], 'lower --reversals'],
  ])('refuses %j', async (flags, message) => {
    expect(await langbench(['power', ...flags])).toMatchObject({
      exitCode: 2,
      stderr: expect.stringContaining(message),
    });
  });
});
