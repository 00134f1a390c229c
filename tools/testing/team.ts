/** Several clones of one bench, with a store that they share. */
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { generateSecretKey, publicKeyOf } from '@langbench/records';
import Sqlite from 'better-sqlite3';
import { warmBenchIn } from './bench';
import { folderWith } from './folders';
import { scriptedProvider } from './server';
import { alwaysDoubles, benchFiles } from './workspace';

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** Runs `work` with these environment variables. An empty one counts as not set. */
export async function withEnv(variables, work) {
  const before = { ...process.env };
  Object.assign(process.env, variables);
  try {
    return await work();
  } finally {
    for (const name of Object.keys(variables)) process.env[name] = before[name] ?? '';
  }
}

/** `kind` is 'a git branch' or 'libSQL'. `env` holds the listed key, and what finds the store. */
export async function team(kind) {
  const [key, server] = [generateSecretKey(), folderWith()];
  const { baseUrl, requests } = await scriptedProvider(alwaysDoubles);
  const database = join(server, 'shared.db');
  const onBranch = kind === 'a git branch';
  const env = {
    LANGBENCH_SIGNING_KEY: key,
    VOX_DB_URL: onBranch ? '' : `file:${database}`,
    CI: '',
  };
  git(server, 'init', '--bare');
  git(server, 'config', 'uploadpack.allowFilter', 'true');

  function clone() {
    const bench = warmBenchIn({
      ...benchFiles(baseUrl, { store: { branch: 'results' } }),
      'trusted-keys.yaml': `keys:\n  - { name: ci, key: '${publicKeyOf(key)}' }\n`,
    });
    git(bench.folder, 'init');
    git(bench.folder, 'remote', 'add', 'origin', server);
    return {
      ...bench,
      git: (...args) => git(bench.folder, ...args),
      run: (options, more) => withEnv({ ...env, ...more }, () => bench.run(options)),
    };
  }

  /** The id of each run in the shared store, as often as it is there. */
  function sharedRuns() {
    if (onBranch) {
      const added = git(server, 'log', '--all', '--reverse', '--format=', '--name-only');
      return added.match(/r-\w+/g) ?? [];
    }
    const connection = new Sqlite(database);
    try {
      return connection.prepare('SELECT run_id FROM bundle').pluck().all();
    } catch {
      return [];
    } finally {
      connection.close();
    }
  }
  return { key, env, server, database, baseUrl, requests, clone, sharedRuns };
}
