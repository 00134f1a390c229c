import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runStage } from '@langbench/campaign';
import {
  benchFiles,
  benchIn,
  corpusBench,
  describeWithVox,
  problemFiles,
  quietMonitor,
} from '@langbench/testing';
import { parse } from 'yaml';

const share = (cases) => problemFiles('share', 'def share(n):\n    return 12 // n\n', cases);

function statuses(bench) {
  return readdirSync(bench.state('stops')).map(
    (name) => JSON.parse(readFileSync(bench.state('stops', name), 'utf8')).status,
  );
}

describe('validate-refs', () => {
  it('names the line of each case that a reference fails, beside the faults of other problems', async () => {
    const bench = corpusBench({
      ...share([
        [1, 12],
        [0, 0],
        [2, 6],
        [3, 5],
      ]),
      'problems/torn/problem.yaml': 'tier: T3\ntopic: [\n',
    });
    expect((await bench.faults()).split('\n')).toEqual([
      expect.stringContaining('torn/problem.yaml:3: '),
      expect.stringMatching(/share\/problem.yaml:10: .*reference.py: runtime_error: ZeroDivision/),
      expect.stringMatching(/share\/problem.yaml:12: .*share\(3\) returned 4, not 5$/),
      expect.stringContaining('reference_migration_required'),
    ]);
    expect(statuses(bench)).toEqual(['reference_migration_required']);
  });

  it('names the faults of the cases along with those of the other keys', async () => {
    const files = problemFiles('share', '', [[1, 'many']], { difficulty: 'fiendish' });
    expect(await corpusBench(files).faults()).toMatch(
      /yaml:3: difficulty.*\n.*yaml:9: .*must be int/,
    );
  });

  it('counts a repeated case once, and stops under its own status', async () => {
    const bench = corpusBench(share([1, 2, 1].map((n) => [n, 12 / n])), { min_cases: 3 });
    expect(await bench.faults()).toMatch(/problem.yaml:9: has 2 distinct cases .* asks for 3/);
    expect(statuses(bench)).toEqual(['corpus_integrity_failed']);
  });

  it('narrowed to one problem, passes over the faults of the rest', async () => {
    const bench = corpusBench({ ...share([[1, 12]]), 'problems/torn/problem.yaml': '[' });
    expect(await bench.validate('share')).toContain('1 reference, 1 run now');
  });
});

describeWithVox('templates that the compiler refuses', () => {
  it('are printed, with the defaults, as bench.yaml takes them', async () => {
    const declaration = 'fun {{name}}({{parameters}}): {{returns}}';
    const bench = benchIn({
      ...benchFiles('http://127.0.0.1:1', {
        languages: [{ name: 'vox', templates: { declaration } }],
      }),
      'problems/double/reference.vox': 'fn double(n: int) to int { return 2 * n }',
      'problems/triple/reference.vox': 'fn triple(n: int) to int { return 3 * n }',
    });
    await bench.run({ last: 'fingerprint' });
    const [config, monitor] = [join(bench.folder, 'bench.yaml'), quietMonitor()];
    await expect(runStage('validate-refs', { config }, monitor)).rejects.toThrow(
      'the vox templates',
    );
    const [, entry] = monitor.lines.join('\n').match(/mend them there:\n([^]*?pattern: .*)/);
    expect(entry).not.toMatch(/^\s*$/m);
    expect(parse(entry).languages).toMatchObject([
      { name: 'vox', templates: { declaration, good: expect.stringContaining('probe_twice') } },
    ]);
  });
});
