import { join } from 'node:path';
import { fileWith, folderWith, HUMAN_EVAL, jsonLines, scalingProblem } from '@langbench/testing';
import { corpusFiles, loadProblems, loadResults, loadSamples, originOf, problemSetHashes } from '.';

describe('samples', () => {
  const catalogue = (rows) => ({ problems: loadProblems([fileWith(jsonLines(rows))]), name: 'p' });
  const read = (name, content, rows = HUMAN_EVAL) =>
    loadSamples(fileWith(content, name), catalogue(rows)).map((one) => [one.problem.id, one.text]);
  const ROW = { task_id: 'Own/double', completion: '  x\n' };

  it.each([
    ['s.json', jsonLines([ROW])],
    ['s.json', JSON.stringify([ROW], null, 2)],
    ['s.jsonl', jsonLines([{ name: 'Own/double', completions: ['  x\n'] }])],
    ['s.csv', 'Task_ID,Completion,Solution\r\nown/DOUBLE ,"  x\r\n",\r\n'],
  ])('are the same in %s (%#)', (name, content) => {
    expect(read(name, content)).toEqual([['Own/double', '  x\n']]);
  });

  it("keep the problem's own spelling of its id for their results", () => {
    const file = fileWith(jsonLines([{ ...ROW, task_id: 'own_double' }]));
    expect(JSON.parse(loadSamples(file, catalogue(HUMAN_EVAL))[0].row)).toEqual(ROW);
  });

  it('must give exactly an id that differs from another only in letter case', () => {
    const rows = ['ab', 'AB'].map((task_id) => ({ ...HUMAN_EVAL[0], task_id }));
    expect(read('s.csv', 'task_id,completion\nAB,x', rows)).toEqual([['AB', 'x']]);
    expect(() => read('s.csv', 'task_id,completion\nAb,x', rows)).toThrow('"Ab" is not in p');
  });

  it('are refused past the limit', () => {
    const content = jsonLines([ROW, { ...ROW, completion: 'x'.repeat(2 ** 21 + 1) }]);
    expect(() => read('s.jsonl', content)).toThrow('s.jsonl:2: completion: is over 2 MB');
  });
});

describe('results', () => {
  const read = (name, content) =>
    loadResults(fileWith(content, name)).map((arm) => [arm.name, arm.counts.get('t').passed]);

  it.each([
    ['r.csv', 'task_id,Model,passed\nt,100,TRUE\nt ,200,False\n'],
    ['r.csv', 'model;example_id;pass1\n100;t;100%\n200;t;0,0\n'],
    ['r.jsonl', '{"task_id":"t","model":100,"passed":"1"}\n{"task_id":"t","model":200,"passed":0}'],
  ])('keep their models apart in %s (%#)', (name, content) => {
    expect(read(name, content)).toEqual([
      ['100', 1],
      ['200', 0],
    ]);
  });

  it.each([
    ['t,a,1\nu,,1', 'r.csv:3: only some rows have a model'],
    ['t,a,1\n,a,1', 'r.csv:3: task_id: is blank'],
  ])('are refused with a blank cell (%#)', (rows, message) => {
    expect(() => read('r.csv', `task_id,model,passed\n${rows}`)).toThrow(message);
  });
});

it('reads a folder of problems as Windows names and saves it', () => {
  const load = (files) => loadProblems([join(folderWith(files), 'problems')]);
  const clean = scalingProblem('f', 2);
  const saved = Object.entries(clean).map(([name, text]) => [
    name.replace('problem.yaml', 'Problem.yml').replace('reference.py', 'Reference.PY'),
    `\uFEFF${text.replace('T3', 't3').replaceAll('\n', '\r\n')}`,
  ]);
  const sources = 'origin = "a"\nlicence = "b"\ncontaminated = true';
  const problems = load({ ...Object.fromEntries(saved), 'problems/Sources.toml': sources });
  expect(problemSetHashes(problems)).toEqual(problemSetHashes(load(clean)));
  expect(problems[0].contaminated).toBe(true);
});

it("picks a problem out of a corpus by its folder, with the corpus's origin", () => {
  const folder = folderWith({
    ...scalingProblem('f', 2),
    ...scalingProblem('g', 3),
    'problems/SOURCES.toml': 'origin = "a"\nlicence = "b"\ncontaminated = true',
  });
  const picked = join(folder, 'problems/g');
  expect(loadProblems([picked])).toMatchObject([{ id: 'g', contaminated: true }]);
  expect(originOf(picked)).toMatchObject({ origin: 'a', contaminated: true });
  expect(corpusFiles(picked).filter((file) => !file.startsWith(picked))).toEqual([
    join(folder, 'problems/SOURCES.toml'),
  ]);
});
