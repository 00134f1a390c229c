import { chmodSync, copyFileSync, appendFileSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { locatePython } from '@langbench/sandbox';
import {
  alwaysDoubles,
  benchFiles,
  folderWith,
  langbench,
  preregistration,
  scalingProblem,
  scriptedProvider,
  under,
  workspaceWith,
  writeFiles,
} from '@langbench/testing';
import { stringify } from 'yaml';
import { createNodes } from './plugin';

/** The bench is in a subfolder. */
function workspaceOf(files) {
  const { sh, root } = workspaceWith(under('evals', files));
  return {
    root,
    nx: (args, env, command = 'run') => sh(`nx ${command} '${args.join("' '")}'`, env),
    edit: (more) => writeFiles(join(root, 'evals'), more),
  };
}

describe('nx run bench:campaign', () => {
  let provider;
  let workspace;
  beforeAll(async () => {
    provider = await scriptedProvider(alwaysDoubles);
    workspace = workspaceOf(benchFiles(provider.baseUrl));
  });

  it('runs every stage the first time', async () => {
    expect(await workspace.nx(['bench:campaign'])).toMatchObject({
      exitCode: 0,
      executed: [
        'identity',
        'fingerprint',
        'validate-refs',
        'sample',
        'verify',
        'feedback',
        'score',
        'publish',
      ],
      output: expect.stringMatching(/50\.0%[^]*is published/),
    });
  });

  it('then runs only identity and publish', async () => {
    expect(await workspace.nx(['bench:campaign'])).toMatchObject({
      executed: ['identity', 'publish'],
      output: expect.stringContaining('was already published'),
    });
  });

  it('verifies again on another toolchain, and does not sample', async () => {
    const { executable, libraryFolder } = await locatePython();
    const prefix = folderWith({ 'bin/.keep': '', 'pyvenv.cfg': `home = ${dirname(executable)}\n` });
    const PYTHON_BIN = join(prefix, 'bin/python3');
    chmodSync(prefix, 0o755);
    symlinkSync(libraryFolder, join(prefix, 'lib'));
    copyFileSync(executable, PYTHON_BIN);
    appendFileSync(PYTHON_BIN, '\0');
    expect(await workspace.nx(['bench:campaign'], { PYTHON_BIN })).toMatchObject({
      executed: [
        'identity',
        'fingerprint',
        'validate-refs',
        'verify',
        'feedback',
        'score',
        'publish',
      ],
      output: expect.stringContaining('6 programs run now'),
    });
    expect(provider.requests).toHaveLength(6);
  });

  it("asks for nothing once Nx's cache and the stages' outputs are gone", async () => {
    for (const path of ['.nx', 'evals/.langbench/stages'])
      rmSync(join(workspace.root, path), { recursive: true });
    expect((await workspace.nx(['bench:sample'])).output).toContain('6 replies, 0 asked for now');
  });

  it('runs one stage with what it needs, on one problem', async () => {
    expect(await workspace.nx(['bench:validate-refs', '--problem=double'])).toMatchObject({
      executed: expect.not.arrayContaining(['sample']),
      output: expect.stringContaining('Every reference passes: 1 reference'),
    });
  });

  it('stops at a broken reference every time, since a stop is never cached', async () => {
    workspace.edit({
      ...scalingProblem('half', 1),
      'problems/half/reference.py': 'half = lambda n: 0',
    });
    for (const _ of [1, 2]) {
      expect(await workspace.nx(['bench:campaign'])).toMatchObject({
        exitCode: expect.not.closeTo(0),
        output: expect.stringContaining('reference_migration_required'),
      });
    }
    expect(provider.requests).toHaveLength(6);
  });
});

it('asks again for a reply that was lost, though Nx cached the stage that lost it', async () => {
  const { baseUrl } = await scriptedProvider((body, count) =>
    count === 1 ? { status: 400, message: 'no' } : alwaysDoubles(body),
  );
  const { nx, root } = workspaceOf(benchFiles(baseUrl));
  const state = join(root, 'evals/.langbench');
  expect((await nx(['bench:sample'])).output).toContain('1 missing');
  // As on another machine, where a shared cache supplies the stage.
  for (const name of readdirSync(state).filter((one) => !one.startsWith('journal')))
    rmSync(join(state, name), { recursive: true });
  expect((await nx(['bench:sample'])).executed).toEqual(['identity']);
  expect((await nx(['bench:sample'])).output).toContain('6 replies, 1 asked for now');
  expect((await nx(['bench:sample'])).executed).toEqual(['identity']);
});

it('scaffolds a problem whose references compile, and which is valid once filled', async () => {
  const { nx, root } = workspaceOf(benchFiles('http://127.0.0.1:1/v1'));
  const options = ['--signature=tide(levels: list[float]) -> str', '--statement=Say nothing.'];
  await nx(['langbench:problem', 'tide', ...options], {}, 'generate');
  const folder = join(root, 'evals/problems/tide');
  expect(readdirSync(folder)).toEqual([
    'problem.yaml',
    ...['py', 'rs', 'ts', 'vox'].map((one) => `reference.${one}`),
  ]);

  const validate = async () => (await nx(['bench:validate-refs', '--problem=tide'])).output;
  expect(await validate()).toMatch(/problem.yaml:11: .*run `langbench fill`/);
  expect(await langbench(['fill', folder])).toMatchObject({ exitCode: 0 });
  expect(await validate()).toMatch(/Every reference passes[^]*has 0 distinct cases/);
});

it('caches the marginal target, which needs no score', async () => {
  const { baseUrl } = await scriptedProvider(alwaysDoubles);
  const { nx } = workspaceOf({
    ...benchFiles(baseUrl),
    ...scalingProblem('quadruple', 4),
    ...scalingProblem('quintuple', 5),
    'plan.yaml': stringify({ ...preregistration(), marginal: { case_groups: [1] } }),
  });
  const output = expect.stringContaining('observed evidence');
  expect(await nx(['bench:marginal'])).toMatchObject({
    executed: ['identity', 'fingerprint', 'validate-refs', 'sample', 'verify', 'marginal'],
    output,
  });
  expect(await nx(['bench:marginal'])).toMatchObject({ executed: ['identity'], output });
});

it('asks for a name where two benches would share one', () => {
  const workspaceRoot = folderWith({
    'a/bench.yaml': 'problems: p',
    'b/bench.yaml': 'problems: p',
    'c/bench.yaml': 'name: c',
  });
  const nodesOf = (...files) => createNodes[1](files, {}, { workspaceRoot });
  expect(() => nodesOf('a/bench.yaml', 'b/bench.yaml')).toThrow('Add `name: NAME`');
  expect(nodesOf('a/bench.yaml', 'c/bench.yaml')).toHaveLength(2);
});
