/** Each publisher here is a process of its own, which runs the built executor. */
import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { packageFile } from '@langbench/files';
import { publicKeyOf } from '@langbench/records';
import { openBundle } from '@langbench/store';
import { benchFiles, benchIn, folderWith, team } from '@langbench/testing';
import { execa } from 'execa';

const SAMPLES = 6;

function publish({ folder }, env, { within = [], preload = [] } = {}) {
  const script = `const { publish } = await import('${pathToFileURL(packageFile('dist/executors.js'))}');
    const { success } = await publish({ config: 'bench.yaml' }, { root: process.cwd() });
    process.exitCode = Number(!success);`;
  const [command, ...args] = [
    ...within,
    process.execPath,
    ...preload,
    '--input-type=module',
    '-e',
    script,
  ];
  return execa(command, args, {
    cwd: folder,
    env: { ...env, TMPDIR: folderWith() },
    all: true,
    reject: false,
  });
}

/** A copy of a bench that is scored and has no store yet. */
function copyOf(scored) {
  const bench = benchIn({});
  cpSync(scored.folder, bench.folder, { recursive: true });
  rmSync(bench.state('results.db'));
  return bench;
}

/** Makes its findings those of another run. */
function inCampaign(bench, campaign_id) {
  bench.edit({ '.langbench/stages/identity/campaign.json': JSON.stringify({ campaign_id }) });
  return bench;
}

function expectOneWholeRun(bench, key) {
  const names = readdirSync(bench.state('bundles')).filter((name) => name.endsWith('.json'));
  expect(names).toHaveLength(1);
  const bytes = readFileSync(bench.state('bundles', names[0]));
  const { run_id, published_at } = openBundle(bytes, names[0], [{ key: publicKeyOf(key) }]).run;
  expect(
    bench.query(
      'SELECT run_id, published_at, count(*) FROM run JOIN sample USING (run_id) GROUP BY 1',
    ),
  ).toEqual([[run_id, published_at, SAMPLES]]);
  return run_id;
}

async function scoredBench(kind) {
  const made = await team(kind);
  const scored = made.clone();
  await scored.run({ last: 'score' });
  return { ...made, scored };
}

describe.each(['a git branch', 'libSQL'])('eight publishers at once, through %s', (kind) => {
  it('lose and repeat nothing, whether they share a run, a folder or neither', async () => {
    const { scored, env, key, sharedRuns } = await scoredBench(kind);
    const benches = ['c-a', 'c-a', 'c-b', 'c-c', 'c-d', 'c-e'].map((id) =>
      inCampaign(copyOf(scored), id),
    );
    const results = await Promise.all(
      [...benches, benches[0], benches[0]].map((bench) => publish(bench, env)),
    );
    expect(results.filter(({ failed }) => failed).map(({ all }) => all)).toEqual([]);
    const runs = new Set(benches.map((bench) => expectOneWholeRun(bench, key)));
    expect(runs.size).toBe(5);
    expect(sharedRuns().toSorted()).toEqual([...runs].toSorted());
  });
});

describe('a publisher', () => {
  let made;
  beforeAll(async () => {
    made = await scoredBench('a git branch');
  });

  async function expectMended(bench) {
    const before = made.sharedRuns();
    expect(await publish(bench, made.env)).toMatchObject({ failed: false });
    const run = expectOneWholeRun(bench, made.key);
    expect(made.sharedRuns()).toEqual([...new Set([...before, run])]);
  }

  it.each([
    ['half-way through the schema', 'CREATE TABLE sample'],
    ['with the bundle in a draft', 'linkSync'],
    ['with the bundle in place and no row', 'INSERT INTO campaign'],
    ['half-way through the rows', 'INSERT INTO sample'],
    ['before its push', 'push'],
    ['after its push', 'langbench-store-'],
  ])('that is killed %s leaves the next to finish', async (_, moment) => {
    const bench = inCampaign(copyOf(made.scored), `c-${moment.replaceAll(' ', '-')}`);
    const killed = await publish(
      bench,
      { ...made.env, KILL_AT: moment },
      { preload: ['--import', packageFile('tools/testing/kill-at.js')] },
    );
    expect(killed.signal).toBe('SIGKILL');
    await expectMended(bench);
  });

  it.each([
    [
      'the bundle',
      (folder) => ['bwrap', '--dev-bind', '/', '/', '--size', '4096', '--tmpfs', folder],
      /bundles\/r-\w+.json: cannot be written: no space left on device/,
    ],
    [
      'the rows',
      () => ['sh', '-c', 'ulimit -f 64; exec "$@"', 'sh'],
      /results.db: disk I\/O error/,
    ],
  ])('that has no room for %s says so, and leaves the next to finish', async (_, fill, message) => {
    const bench = benchIn({});
    cpSync(made.scored.folder, bench.folder, { recursive: true });
    bench.edit(benchFiles(made.baseUrl));
    const { all, exitCode } = await publish(bench, made.env, {
      within: fill(bench.state('bundles')),
    });
    expect([exitCode, all]).toEqual([1, expect.stringMatching(message)]);
    expect(bench.query('SELECT count(*) FROM run')).toEqual([[0]]);
    await publish(bench, made.env);
    expectOneWholeRun(bench, made.key);
  });
});
