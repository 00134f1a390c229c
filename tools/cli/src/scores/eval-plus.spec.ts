import { join } from 'node:path';
import { readJsonLines } from '@langbench/files';
import { locatePython } from '@langbench/sandbox';
import { dataFile, describeWithData, folderWith, jsonLines, langbench } from '@langbench/testing';
import { z } from 'zod';

const PROBLEM = {
  task_id: 'Own/size',
  prompt: 'def size(n):\n    """How far n is from zero."""\n',
  entry_point: 'size',
  canonical_solution: '    return abs(n)\n',
  test: 'def check(candidate):\n    assert candidate(3) == 3\n',
  base_input: [[3]],
  plus_input: [[0], [-4]],
  atol: 0,
};
const sample = (line) => ({ task_id: PROBLEM.task_id, completion: `    ${line}\n` });
const rowsIn = (file) => readJsonLines(file, z.looseObject({})).map(({ value }) => value);

async function evaluate(samples, problems) {
  const cwd = folderWith({ 's.jsonl': jsonLines(samples), 'p.jsonl': jsonLines(problems) });
  const args = ['evaluate', 's.jsonl', '--problems', 'p.jsonl', '--out', 'out.jsonl', '--json'];
  return { ...(await langbench(args, { cwd })), results: () => rowsIn(join(cwd, 'out.jsonl')) };
}

describe("langbench evaluate, on EvalPlus's rows", () => {
  it('passes only what is right on the base and the plus inputs', async () => {
    const whole = { task_id: PROBLEM.task_id, solution: 'def size(n):\n    return max(n, -n)\n' };
    const { stdout, results } = await evaluate([whole, sample('return n')], [PROBLEM]);
    expect(JSON.parse(stdout)).toMatchObject({ 'pass@1': 0.5 });
    expect(results().map(({ result }) => result)).toEqual([
      'passed',
      'failed: plus input size(-4): returned -4, not 4',
    ]);
  });

  it.each([
    [{ task_id: 'Mbpp/2' }, 'problem "Mbpp/2" is from MBPP+'],
    [{ plus_input: [] }, 'problem "Own/other" has no plus inputs'],
    [{ plus_input: undefined }, 'problem "Own/other" has no plus inputs'],
    [{ plus_input: [1] }, 'plus_input.0: expected a list of arguments'],
    [{ canonical_solution: '' }, 'canonical_solution: is empty'],
    [{ atol: undefined }, 'atol: is missing'],
  ])('refuses a row that it cannot score: %p', async (change, cause) => {
    const other = { ...PROBLEM, task_id: 'Own/other', ...change };
    const { exitCode, stderr } = await evaluate([sample('return n')], [PROBLEM, other]);
    expect(stderr).toContain(`p.jsonl:2: ${cause}`);
    expect(exitCode).toBe(2);
  });
});

/** The classes of some problems' references, and then of `others`. */
async function classesIn(name, numbers, others = []) {
  const problems = rowsIn(dataFile(`problems/${name}.jsonl.gz`));
  const references = numbers.map((number) => ({
    task_id: problems[number].task_id,
    completion: problems[number].canonical_solution,
  }));
  const cwd = folderWith({ 's.jsonl': jsonLines([...references, ...others]) });
  const file = dataFile(`problems/${name}.jsonl.gz`);
  await langbench(['evaluate', 's.jsonl', '--problems', file, '--out', 'out.jsonl'], { cwd });
  return rowsIn(join(cwd, 'out.jsonl')).map((row) => row.class);
}

describeWithData('on the real HumanEval+', () => {
  it('passes references, and holds find_zero to its polynomial', async () => {
    const others = [
      { task_id: 'HumanEval/32', completion: '    return 0.0\n' },
      { task_id: 'HumanEval/97', completion: '    return abs(a % 10) * abs(b % 10)\n' },
    ];
    expect(await classesIn('HumanEvalPlus', [0, 2, 32, 97, 100], others)).toEqual([
      ...Array(5).fill('pass'),
      'wrong_answer',
      'wrong_answer',
    ]);
  });

  it("passes references in HumanEval's layout with numpy, and scores none without", async () => {
    const hasNumpy = (await locatePython()).packages.some((path) => path.endsWith('/numpy'));
    expect(await classesIn('HumanEvalPlus-OriginFmt', [0, 2])).toEqual(
      Array(2).fill(hasNumpy ? 'pass' : 'infra_error'),
    );
  });
});
