import { json } from 'node:stream/consumers';
import { packageFile } from '@langbench/files';
import { generateSecretKey, publicKeyOf } from '@langbench/records';
import {
  alwaysDoubles,
  benchFiles,
  folderWith,
  loopback,
  playJob,
  preregistration,
  scalingProblem,
  scriptedProvider,
  under,
  workspaceWith,
} from '@langbench/testing';
import { stringify } from 'yaml';

// TypeScript 5.9 added one production, `import defer`.
const DEFERRED = "import defer * as paths from 'path';\n";
const reference = (name, factor) =>
  `function ${name}(n: number): number { return ${factor} * n; }\n`;

const COMPILER = {
  name: 'compiler',
  targets: {
    build: {
      command: `mkdir -p dist && cp -r "${packageFile('node_modules')}/$(cat compiler/release)" dist/compiler && cat compiler/patch.js >> dist/compiler/lib/typescript.js`,
      outputs: ['{workspaceRoot}/dist/compiler'],
    },
  },
};

/** The two calls of GitHub's API that the detector makes. */
async function scriptedGitHub() {
  const [runs, dispatches] = [[], []];
  const { url } = await loopback(async (request, response) => {
    const base = '/repos/team/language/actions/workflows/bench.yml';
    if (request.headers.authorization !== 'Bearer token') return response.writeHead(401).end();
    if (request.url.startsWith(`${base}/runs?`))
      return response.end(JSON.stringify({ workflow_runs: runs }));
    if (request.url !== `${base}/dispatches`) return response.writeHead(404).end();
    dispatches.push(await json(request));
    return response.writeHead(204).end();
  });
  const env = { GITHUB_API_URL: url, GITHUB_REPOSITORY: 'team/language', GITHUB_REF_NAME: 'main' };
  return { runs, dispatches, env };
}

describe('the generated workflows, in a repository with a compiler project', () => {
  const key = generateSecretKey();
  let [provider, github, repository] = [];

  async function push(files) {
    const head = await repository.commit(files);
    const env = { ...github.env, NX_BASE: `${head}~1`, NX_HEAD: head };
    const values = { GITHUB_TOKEN: 'token' };
    return playJob(repository, ['bench-detect.yml', 'detect'], { env, values });
  }

  /** Each job is on a new machine, which has no journal and no store of its own. */
  async function benchmark(values) {
    const artifacts = folderWith();
    const play = (job, more) =>
      playJob(repository, ['bench.yml', job], {
        artifacts,
        values: { LANGBENCH_SIGNING_KEY: key, ...values, ...more },
      });
    const plan = await play('plan');
    for (const SHARE of JSON.parse(plan.outputs.split('=')[1] ?? '[]'))
      expect(await play('share', { SHARE: String(SHARE) })).toMatchObject({ exitCode: 0 });
    const publish = await play('publish');
    expect(plan.output + publish.output).toContain('Shared in');
    return { plan, publish };
  }

  beforeAll(async () => {
    github = await scriptedGitHub();
    provider = await scriptedProvider((body) =>
      /def .*:/.test(body.messages[0].content) ? alwaysDoubles(body) : { text: 'No.' },
    );
    const hypothesis = { estimand: 'E5', statement: 'None.', tiers: ['T3'], conditions: ['C0'] };
    repository = workspaceWith({
      '.env': 'TYPESCRIPT_PATH=dist/compiler\n',
      'compiler/project.json': JSON.stringify(COMPILER),
      'compiler/release': 'typescript-5.8',
      'compiler/patch.js': '',
      ...under('bench', {
        ...benchFiles(provider.baseUrl, {
          build: 'compiler:build',
          languages: ['typescript', 'python'],
          probes: ['probes'],
          store: { branch: 'results' },
        }),
        'plan.yaml': stringify({
          ...preregistration({ n: 5 }),
          language: 'typescript',
          hypotheses: [hypothesis],
        }),
        'trusted-keys.yaml': stringify({ keys: [{ name: 'CI', key: publicKeyOf(key) }] }),
        ...scalingProblem('double', 2, { anchor: true }),
        'problems/double/reference.ts': reference('double', 2),
        'problems/triple/reference.ts': reference('triple', 3),
        'probes/deferred.ts': DEFERRED,
      }),
    });
    expect(await repository.sh('nx g langbench:workflows')).toMatchObject({ exitCode: 0 });
    await repository.commit();
    await benchmark({ LANGBENCH_CAMPAIGN: '1' });
    expect(provider.requests.splice(0)).toHaveLength(20);
  });

  it('a docs commit is not affected', async () => {
    expect(await push({ 'docs/guide.md': 'Words.' })).toMatchObject({
      exitCode: 0,
      output: expect.stringMatching(/No tasks were run[^]*not affected/),
    });
  });

  it('a refactor is affected and dispatches nothing', async () => {
    expect(await push({ 'compiler/patch.js': '// Tidier.\n' })).toMatchObject({
      exitCode: 0,
      output: expect.stringMatching(/nx run compiler:build[^]*The syntax has not moved/),
    });
    expect(github.dispatches).toEqual([]);
  });

  it('a syntax change dispatches once, although the detector runs again meanwhile', async () => {
    const detector = await push({ 'compiler/release': 'typescript-5.9' });
    expect(detector.output).toContain('The syntax of typescript moved: probes/deferred.ts');
    expect(github.dispatches).toEqual([
      { ref: 'main', inputs: { syntax: expect.stringMatching(/^c-/) } },
    ]);
    const { syntax } = github.dispatches.pop().inputs;
    github.runs.push({ display_title: `Syntax change, campaign ${syntax}`, status: 'queued' });
    const again = (GITHUB_TOKEN) =>
      detector.sh('langbench dispatch bench.yml', { ...github.env, GITHUB_TOKEN });
    expect((await again('token')).output).toContain('is already running');
    expect(await again('another')).toMatchObject({
      exitCode: 1,
      output: expect.stringContaining('answered 401'),
    });
    expect(github.dispatches).toEqual([]);
  });

  it('its campaign reports E5, and pays only for the anchors', async () => {
    const { publish } = await benchmark();
    const report = JSON.parse(publish.read('bench/.langbench/stages/score/report.json'));
    expect(provider.requests.splice(0)).toHaveLength(5);
    expect(report.estimands.find(({ id }) => id === 'E5').claims).toMatchObject([
      { b: { campaign_id: report.previous_campaign_id }, effect: { problems: 2 } },
    ]);
  });

  it('a change that breaks a reference records that, and calls no model', async () => {
    await push({
      'compiler/release': 'typescript-5.8',
      'bench/problems/double/reference.ts': `// @ts-nocheck\n${DEFERRED}${reference('double', 2)}`,
    });
    expect(github.dispatches).toHaveLength(1);
    const { plan } = await benchmark();
    expect(plan.exitCode).not.toBe(0);
    const { output } = await (await repository.clone()).sh('langbench history');
    expect(output).toContain('reference_migration_required');
    expect(provider.requests).toEqual([]);
  });

  it('a pull request that breaks a reference fails, and stores nothing', async () => {
    const runs = async () => (await repository.sh('git rev-list --count results')).output;
    const [before, head] = [await runs(), (await repository.sh('git rev-parse HEAD')).output];
    const values = { NX_BASE: `${head}~1`, NX_HEAD: head };
    expect(await playJob(repository, ['bench-corpus.yml', 'corpus'], { values })).toMatchObject({
      exitCode: expect.not.closeTo(0),
      output: expect.stringContaining('problems/double/reference.ts'),
    });
    expect(await runs()).toBe(before);
  });
});
