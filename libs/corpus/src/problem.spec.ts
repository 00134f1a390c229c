import { join } from 'node:path';
import { packageFile } from '@langbench/files';
import { folderWith, scalingProblem } from '@langbench/testing';
import { loadProblems, problemSetHashes } from '.';

const load = (files, only) => loadProblems([join(folderWith(files), 'problems')], only && [only]);

describe('a problem', () => {
  it('has a typed signature, and tests its examples with its cases', () => {
    const fields = {
      signature: 'f(rows: list[list[str]], cut: float) -> bool',
      examples: [{ args: [[], 1], returns: true }],
      cases: [{ args: [[['a']], 0.5], returns: false }],
    };
    const { signature, cases } = load(scalingProblem('f', 2, fields))[0].oracle;
    expect(signature.parameters).toEqual([
      { name: 'rows', type: { list: { list: 'str' } } },
      { name: 'cut', type: 'float' },
    ]);
    expect(cases).toEqual([...fields.examples, ...fields.cases]);
  });

  it.each([
    [{ signature: 'f(n: map) -> int' }, /problem.yaml:6: signature: "map" is not a type/],
    [{ signature: 'f(n) -> int' }, /"n" is not of the form/],
    [{ cases: [{ args: [1, 2], returns: 2 }] }, /problem.yaml:13: cases.0: has 2 arguments/],
    [{ cases: [{ args: [1], returns: '2' }] }, /the result must be int within 2\^53, not "2"/],
    [{ cases: [{ args: [2 ** 53], returns: 2 }] }, /n must be int within 2\^53/],
    [{ added_at: '01/02/2027' }, /added_at: expected a date as YYYY-MM-DD/],
    [{ training_eligible: undefined }, /training_eligible: is missing/],
  ])('with %j is refused at its line', (fields, message) => {
    expect(() => load(scalingProblem('f', 2, fields))).toThrow(message);
  });

  it('is reported with the faults of every other', () => {
    const files = {
      ...scalingProblem('f', 2, { tier: 'T9' }),
      ...scalingProblem('g', 2, { cases: [] }),
    };
    expect(() => load(files)).toThrow(/f\/problem.yaml.*\n.*g\/problem.yaml/);
    expect(() => load(files, 'h')).toThrow('holds no problem "h"');
  });

  it('is the same when saved on Windows', () => {
    const files = scalingProblem('f', 2, { statement: 'Two\nlines.\n' });
    const windows = Object.fromEntries(
      Object.entries(files).map(([name, text]) => [name, `\uFEFF${text.replaceAll('\n', '\r\n')}`]),
    );
    expect(problemSetHashes(load(windows))).toEqual(problemSetHashes(load(files)));
  });

  it('stays the same problem when a reference migrates, though the set changes', () => {
    const before = load(scalingProblem('f', 2));
    const after = load({
      ...scalingProblem('f', 2),
      'problems/f/reference.py': 'f = lambda n: n + n',
    });
    expect(after[0].digest).toBe(before[0].digest);
    expect(problemSetHashes(after)).not.toEqual(problemSetHashes(before));
  });
});

describe('our corpus', () => {
  const problems = loadProblems([packageFile('fixtures/problems')]);

  it('has 200 problems in all four languages, 160 of them held out and 20 anchors', () => {
    const parallel = problems.filter(({ kind }) => kind === 'parallel');
    const extensions = parallel.map(({ references }) => [...references.keys()].toSorted().join());
    expect(new Set(extensions)).toEqual(new Set(['.py,.rs,.ts,.vox']));
    expect(parallel.length).toBeGreaterThanOrEqual(200);
    expect(parallel.filter((one) => !one.trainingEligible).length).toBeGreaterThanOrEqual(160);
    expect(parallel.filter(({ anchor }) => anchor)).toHaveLength(20);
  });

  it('marks every reference of our held-out problems', () => {
    const mismarked = problems.filter(({ references, trainingEligible }) =>
      [...references.values()].some(
        ({ code }) => code.includes('training_eligible: false') === trainingEligible,
      ),
    );
    expect(problems.length).toBeGreaterThanOrEqual(24);
    expect(mismarked.map(({ id }) => id)).toEqual([]);
  });
});
