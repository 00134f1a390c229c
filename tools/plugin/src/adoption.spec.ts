import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile, readText } from '@langbench/files';
import { benchFiles, NX_JSON, under, workspaceWith } from '@langbench/testing';
import { execa } from 'execa';
import { parse } from 'yaml';

/** Leaves a workspace with the files that `npm pack` takes, and our dependencies beside them. */
async function installPacked({ root }) {
  const { stdout } = await execa({
    cwd: packageFile(),
  })`npm pack --dry-run --json --ignore-scripts`;
  const modules = join(root, 'node_modules');
  rmSync(modules);
  mkdirSync(modules);
  for (const name of readdirSync(packageFile('node_modules')).filter((one) => one !== 'langbench'))
    symlinkSync(packageFile('node_modules', name), join(modules, name));
  const packed = JSON.parse(stdout.slice(stdout.indexOf('[')))[0].files.map(({ path }) => path);
  for (const path of packed) cpSync(packageFile(path), join(modules, 'langbench', path));
  return packed;
}

describe('init, from the packed files alone', () => {
  let [workspace, packed] = [];
  beforeAll(async () => {
    workspace = workspaceWith({ 'nx.json': JSON.stringify(NX_JSON) });
    packed = await installPacked(workspace);
    expect(await workspace.sh('nx g langbench:init')).toMatchObject({ exitCode: 0 });
  });

  it('leaves a bench that validates and replays', async () => {
    const [problem] = readText(join(workspace.root, 'bench/recordings/smollm2-360m.jsonl'))
      .split('\n', 1)
      .map((row) => JSON.parse(row).problem);
    expect(await workspace.sh(`nx run bench:campaign --problem=${problem}`)).toMatchObject({
      exitCode: 0,
      output: expect.stringMatching(/Every reference passes[^]*replayed[^]*pass@1/),
    });
    const [, schema] = /\$schema=(\S+)/.exec(workspace.read('bench/bench.yaml'));
    expect(existsSync(join(workspace.root, 'bench', schema))).toBe(true);
  });

  it('changes nothing the second time', async () => {
    const { output } = await workspace.sh('nx g langbench:init');
    expect(output).toContain('Next:');
    expect(output).not.toMatch(/CREATE|UPDATE/);
  });

  it("packs no source and no run's state", () => {
    expect(packed.filter((path) => /^libs|\/src\/|\.langbench/.test(path))).toEqual([]);
  });
});

describe('the workflows', () => {
  it("of this repository are the generator's", async () => {
    const config = 'fixtures/bench/bench.yaml';
    const workspace = workspaceWith({ [config]: readText(packageFile(config)) });
    await workspace.sh('nx g langbench:workflows');
    const names = ['bench', 'bench-corpus', 'bench-detect'].map((name) => `workflows/${name}.yml`);
    for (const name of [...names, 'actions/langbench-setup/action.yml'])
      expect(workspace.read(`.github/${name}`)).toBe(readText(packageFile('.github', name)));
  });

  it('give provider keys only to sampling, and the signing key only to publishing', async () => {
    const models = [{ id: 'claude', provider: 'anthropic', model: 'claude' }];
    const files = benchFiles('', { name: 'evals', models, panel: 'panel.yaml' });
    const workspace = workspaceWith(under('evals', files));
    await workspace.sh('nx g langbench:workflows --project=evals');
    const workflows = ['evals', 'evals-corpus', 'evals-detect'].map((name) =>
      parse(workspace.read(`.github/workflows/${name}.yml`)),
    );
    const jobs = workflows.flatMap((workflow) => Object.entries(workflow.jobs));
    const jobsWith = (text) =>
      jobs.filter(([, job]) => JSON.stringify(job).includes(text)).map(([name]) => name);
    expect(
      [
        'ANTHROPIC_API_KEY',
        'OPENROUTER_API_KEY',
        'LANGBENCH_SIGNING_KEY',
        '"contents":"write"',
      ].map(jobsWith),
    ).toEqual([['share'], ['share'], ['publish'], ['publish']]);
    expect(jobsWith('secrets.')).not.toContain('corpus');
    expect(workflows.map(({ on }) => Object.keys(on))).toEqual([
      ['push', 'repository_dispatch', 'workflow_dispatch'],
      ['pull_request'],
      ['push'],
    ]);
    const steps = jobs.flatMap(([, job]) => job.steps);
    expect(steps.filter(({ run }) => run?.includes('${{'))).toEqual([]);
  });

  it('are refused for a build target that does not exist', async () => {
    const files = benchFiles('http://127.0.0.1:1', { build: 'compiler:build' });
    expect(await workspaceWith(under('bench', files)).sh('nx g langbench:workflows')).toMatchObject(
      {
        exitCode: 1,
        output: expect.stringContaining('"compiler:build" is no project:target'),
      },
    );
  });
});

it('a campaign is refused for a build target that does not exist', async () => {
  const files = benchFiles('http://127.0.0.1:1', { build: 'compiler:biuld' });
  expect(await workspaceWith(under('bench', files)).sh('nx run bench:identity')).toMatchObject({
    exitCode: 1,
    output: expect.stringContaining(
      'bench/bench.yaml: build: "compiler:biuld" is no project:target',
    ),
  });
});

it('a bench is affected by a problem that lies outside its folder', async () => {
  const files = benchFiles('http://127.0.0.1:1', { problems: '../problems' });
  const { sh } = workspaceWith({ 'bench/bench.yaml': files['bench.yaml'] });
  async function affected(file) {
    const { output } = await sh(`nx affected -t validate-refs --files=${file} --graph=stdout`);
    return 'bench:validate-refs' in JSON.parse(output).tasks.tasks;
  }
  expect(await affected('problems/double/problem.yaml')).toBe(true);
  expect(await affected('README.md')).toBe(false);
});
