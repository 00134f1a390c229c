import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateSecretKey, publicKeyOf } from '@langbench/records';
import {
  folderWith,
  langbench,
  loopback,
  preregistration,
  quietMonitor,
  scalingProblem,
  team,
  withEnv,
  writeFiles,
  signedBundle,
} from '@langbench/testing';
import Sqlite from 'better-sqlite3';
import { stringify } from 'yaml';
import { loadBench } from '../bench';
import { importBundles, withStore } from './store';

process.env.XDG_CONFIG_HOME = folderWith();

const NO_KEY = { LANGBENCH_SIGNING_KEY: '', XDG_CONFIG_HOME: folderWith() };
const BROKEN = { 'problems/triple/reference.py': 'def triple(n) { }' };

function ask(bench, env, question, monitor = quietMonitor()) {
  return withEnv({ ...env, ...NO_KEY }, () =>
    withStore(loadBench(join(bench.folder, 'bench.yaml')), monitor, question),
  );
}

/** Runs `work` with the address of a server that refuses everyone, and gives the credentials it saw. */
async function credentialsSent(work) {
  const seen = new Set();
  const server = createServer(({ headers }, response) => {
    seen.add(headers.authorization);
    response.writeHead(403).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  await work(`http://127.0.0.1:${server.address().port}`).finally(() => server.close());
  return [...seen];
}

describe.each(['a git branch', 'libSQL'])('a store shared through %s', (kind) => {
  it('gives a fresh clone the latest campaign from the newest bundle alone, and the rest when asked', async () => {
    const { clone, env, sharedRuns } = await team(kind);
    const [first, fresh] = [clone(), clone()];
    await first.run();
    first.supersede(preregistration({ n: 4 }));
    await first.run();
    const runs = first.query('SELECT run_id, campaign_id FROM run ORDER BY published_at');
    expect(sharedRuns().toSorted()).toEqual(runs.map(([id]) => id).toSorted());

    await ask(fresh, env, async (store) => {
      expect((await store.latestCampaign()).campaign_id).toBe(runs[1][1]);
      expect((await store.latestFingerprint('python')).probes).toHaveLength(2);
      expect(fresh.bundles()).toHaveLength(1);
      expect(await store.runsBefore(runs[1][1])).toEqual([runs[0][0]]);
    });
    const samples = 'SELECT * FROM model_benchmark_results ORDER BY run_id, case_id';
    expect(fresh.query(samples)).toEqual(first.query(samples));
    expect(fresh.git('for-each-ref')).toBe('');
  });

  it('takes no run from a key that is not listed, which fails in CI', async () => {
    const { clone, sharedRuns } = await team(kind);
    const [bench, stranger] = [clone(), { LANGBENCH_SIGNING_KEY: generateSecretKey() }];
    expect(await bench.run({}, stranger)).toMatch(
      /not in \S+trusted-keys.yaml, so it is not shared/,
    );
    await expect(bench.run({}, { ...stranger, CI: 'true' })).rejects.toThrow('to a listed key');
    expect(sharedRuns()).toEqual([]);
  });

  it('says how to share the runs that were made before their key was listed', async () => {
    const { clone, env, sharedRuns } = await team(kind);
    const [bench, own] = [clone(), { ...env, LANGBENCH_SIGNING_KEY: generateSecretKey() }];
    const command = (...args) => langbench(args, { cwd: bench.folder, env: own });
    expect(await bench.run({}, own)).toMatch(/langbench keygen NAME.*langbench import \S+bundles/);
    await command('keygen', 'laptop');
    expect((await command('doctor')).stdout).toMatch(
      /^note +store: .* lacks 1 run .*import \.langbench.bundles/m,
    );
    await command('import', '.langbench/bundles');
    expect(sharedRuns()).toHaveLength(1);
    expect(await ask(bench, env, (store) => store.unshared())).toEqual([]);
  });

  it('lets a fresh clone replay a run by its id', async () => {
    const { clone, env, sharedRuns } = await team(kind);
    await clone().run();
    const replay = (id) =>
      langbench(['replay', id], { cwd: clone().folder, env: { ...env, ...NO_KEY } });
    expect((await replay(sharedRuns()[0])).stdout).toContain('is signed by ci');
    expect((await replay('r-0123')).stderr).toContain('The store has no run r-0123');
  });

  it('passes over a bundle whose key the reader does not list', async () => {
    const { clone, env } = await team(kind);
    await clone().run();
    const [reader, monitor] = [clone(), quietMonitor()];
    const keys = [{ name: 'ci', key: publicKeyOf(generateSecretKey()) }];
    reader.edit({ 'trusted-keys.yaml': stringify({ keys }) });
    expect(await ask(reader, env, (store) => store.runs(), monitor)).toEqual([]);
    expect(monitor.lines).toEqual([expect.stringMatching(/^Passed over .* not a trusted key/)]);
  });

  it('gets a stop from a job with no key through the job that has it, and compares nothing with it', async () => {
    const { clone, env, sharedRuns, requests } = await team(kind);
    const [job, publisher] = [clone(), clone()];
    job.edit(BROKEN);
    await expect(job.run({}, NO_KEY)).rejects.toThrow('reference_migration_required');
    expect([sharedRuns(), requests]).toEqual([[], []]);
    expect(existsSync(join(NO_KEY.XDG_CONFIG_HOME, 'langbench'))).toBe(false);

    const [name] = readdirSync(job.state('stops'));
    publisher.edit({ [`.langbench/stops/${name}`]: readFileSync(job.state('stops', name)) });
    for (const said of ['is published', 'was already published']) {
      const { stderr } = await langbench(['publish-stops'], { cwd: publisher.folder, env });
      expect(stderr).toContain(said);
    }
    await ask(clone(), env, async (store) => {
      expect(await store.runs()).toMatchObject([{ status: 'reference_migration_required' }]);
      expect(await store.latestFingerprint('python')).toBeUndefined();
    });
  });
});

describe('a git branch', () => {
  it('that holds other files is not written to', async () => {
    const bench = (await team('a git branch')).clone();
    bench.git('add', 'plan.yaml');
    bench.git('-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '-m', 'Begin');
    bench.git('push', 'origin', 'HEAD:refs/heads/results');
    await expect(bench.run()).rejects.toThrow('origin/results: holds files and no bundle');
  });

  it('that refuses a push gets the run from the next publish', async () => {
    const { clone, server, sharedRuns } = await team('a git branch');
    const [bench, hook] = [clone(), join(server, 'hooks', 'pre-receive')];
    writeFiles(server, { 'hooks/keep': '' });
    writeFileSync(hook, '#!/bin/sh\necho closed for repairs; exit 1\n', { mode: 0o755 });
    await expect(bench.run()).rejects.toThrow(/git push failed:[^]*closed for repairs/);
    rmSync(hook);
    await bench.run();
    expect(sharedRuns()).toEqual(bench.query('SELECT run_id FROM run').flat());
  });

  it("is reached with the repository's own credentials", async () => {
    const bench = (await team('a git branch')).clone();
    const sent = await credentialsSent(async (url) => {
      bench.git('remote', 'set-url', 'origin', url);
      bench.git('config', `http.${url}/.extraheader`, 'Authorization: Basic c2VjcmV0');
      await expect(bench.run()).rejects.toThrow(/^origin\/results: git fetch failed: .*403/);
    });
    expect(sent).toEqual(['Basic c2VjcmV0']);
  });

  it('is done without where there is no remote', async () => {
    const bench = (await team('a git branch')).clone();
    bench.git('remote', 'remove', 'origin');
    expect(await bench.run()).toMatch(/no git remote "origin"[^]*is published/);
  });
});

describe('a libSQL database', () => {
  it('has the rows that each machine has', async () => {
    const { clone, database } = await team('libSQL');
    const bench = clone();
    await bench.run();
    const shared = new Sqlite(database);
    for (const table of ['campaign', 'run', 'fingerprint', 'arm', 'model_benchmark_results']) {
      const rows = shared.prepare(`SELECT * FROM ${table}`).raw().all();
      expect(rows).toEqual(bench.query(`SELECT * FROM ${table}`));
      expect(rows).not.toEqual([]);
    }
    shared.close();
  });

  it('gives back, byte for byte, a bundle that takes several responses', async () => {
    const { clone, env, key } = await team('libSQL');
    const [source, importer, reader] = [clone(), clone(), clone()];
    await source.run({}, { VOX_DB_URL: '' });
    const { run } = JSON.parse(readFileSync(source.bundles()[0], 'utf8'));
    run.arms[0].samples[0].reply.text = randomBytes(1_500_000).toString('base64');
    const bytes = signedBundle(run, key);
    const config = join(importer.folder, 'bench.yaml');
    await withEnv(env, () =>
      importBundles(loadBench(config), [folderWith({ 'b.json': bytes })], quietMonitor()),
    );
    await ask(reader, env, (store) => store.runs());
    expect(readFileSync(reader.bundles()[0]).equals(bytes)).toBe(true);
  });

  it('is sent the token, and its refusal stops the run before any model is called', async () => {
    const { clone, requests } = await team('libSQL');
    const sent = await credentialsSent((url) =>
      expect(clone().run({}, { VOX_DB_URL: url, VOX_DB_TOKEN: 'secret' })).rejects.toThrow(
        /^VOX_DB_URL: .*403/,
      ),
    );
    expect([sent, requests]).toEqual([['Bearer secret'], []]);
  });

  it('is refused, without showing it, when its URL is not one', async () => {
    const bench = (await team('libSQL')).clone();
    await expect(bench.run({}, { VOX_DB_URL: 'db?authToken=secret' })).rejects.toThrow(
      /^VOX_DB_URL: expected a libsql:\/\/, https:\/\/ or file: URL$/,
    );
  });
});

describe('the index', () => {
  const TABLES = ['campaign', 'run', 'fingerprint', 'arm', 'sample'];
  let bench;
  let env;
  const contents = () => TABLES.map((table) => bench.query(`SELECT * FROM ${table} ORDER BY 1, 2`));
  beforeAll(async () => {
    const made = await team('a git branch');
    [bench, env] = [made.clone(), made.env];
    bench.git('remote', 'remove', 'origin');
    await bench.run();
    bench.edit(BROKEN);
    await bench.run().catch(() => bench.run().catch(() => undefined));
    bench.edit(scalingProblem('triple', 3));
  });

  it('has a stop once, however often it is met', () => {
    expect(bench.query('SELECT status, run_complete FROM run ORDER BY published_at')).toEqual([
      ['complete', 1],
      ['reference_migration_required', 0],
    ]);
  });

  it.each(TABLES)('refuses to update, delete or replace a row of %s', (table) => {
    const column = table === 'campaign' ? 'campaign_id' : 'run_id';
    for (const change of [
      `UPDATE ${table} SET ${column} = ${column}`,
      `DELETE FROM ${table}`,
      `REPLACE INTO ${table} SELECT * FROM ${table}`,
    ])
      expect(() => bench.query(`${change} RETURNING 1`)).toThrow('append-only');
  });

  it('shows each sample of a complete run in model_benchmark_results', () => {
    const [[published]] = bench.query("SELECT published_at FROM run WHERE status = 'complete'");
    expect(
      bench.query(`SELECT model_id, provider, suite, task_category, case_id, passed, score,
        error_class, recorded_at_ms FROM model_benchmark_results WHERE case_id LIKE '%#0'`),
    ).toEqual(
      [
        ['double#0', 1, 1, null],
        ['triple#0', 0, 0, 'wrong_answer'],
      ].map((cells) => [
        ...['scripted', 'openai-compatible', 'langbench/python/C0', 'T3'].concat(cells),
        Date.parse(published),
      ]),
    );
  });

  it('is built again from the bundles, row for row', async () => {
    const before = contents();
    writeFileSync(bench.state('results.db'), 'This is no database. '.repeat(50));
    await expect(ask(bench, env, (store) => store.runs())).rejects.toThrow('Delete it');
    rmSync(bench.state('results.db'));
    await ask(bench, env, (store) => store.runs());
    expect(contents()).toEqual(before);
  });

  it('is not used beside a bundle from a newer release', async () => {
    bench.edit({ '.langbench/bundles/r-new.json': '{"format":"langbench-bundle/2"}' });
    await expect(ask(bench, env, (store) => store.runs())).rejects.toThrow('Upgrade langbench');
  });
});

describe("a store's secrets", () => {
  const faultOf = (work) =>
    work.then(
      () => 'No fault.',
      ({ message }) => message,
    );

  it("are not shown when git quotes a remote's address", async () => {
    const { url } = await loopback((_, response) =>
      response.writeHead(401, { 'www-authenticate': 'Basic realm="git"' }).end(),
    );
    const bench = (await team('a git branch')).clone();
    bench.git('remote', 'set-url', 'origin', url.replace('//', '//s3cret@'));
    const fault = await faultOf(bench.run());
    expect(fault).toContain('git fetch failed');
    expect(fault).not.toContain('s3cret');
  });

  it.each([
    ['a password in the URL', (url) => ({ VOX_DB_URL: url.replace('//', '//me:s3cret@') })],
    [
      'a token that was pasted on two lines',
      (url) => ({ VOX_DB_URL: url, VOX_DB_TOKEN: 's3cret\nrest' }),
    ],
  ])('are not shown when libSQL refuses %s', async (_, envFor) => {
    const { url } = await loopback((__, response) => response.writeHead(403).end());
    const fault = await faultOf((await team('libSQL')).clone().run({}, envFor(url)));
    expect(fault).toMatch(/^VOX_DB_/);
    expect(fault).not.toContain('s3cret');
  });
});

it('spares a new machine paying for stored replies, in a corpus with no anchors', async () => {
  const { clone, requests, env } = await team('a git branch');
  await clone().run();
  const [bench, forecaster] = [clone(), clone()];
  await bench.run({ last: 'sample' });
  expect(requests).toHaveLength(6);
  const { stdout } = await langbench(['dry-run', '--json'], { cwd: forecaster.folder, env });
  expect(JSON.parse(stdout).models).toMatchObject([{ calls: 0 }]);
});
