/** A bench's store, and how a run gets into it. */
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { closing, shown } from '@langbench/files';
import { CheckFailure, InputError, type Bundle, type Monitor } from '@langbench/records';
import {
  bundleBytes,
  gitBranchStore,
  KEY_VARIABLE,
  libsqlStore,
  listedKeys,
  openBundle,
  Store,
  trustedKeys,
  URL_VARIABLE,
  type Sealed,
  type SharedStore,
} from '@langbench/store';
import type { Bench } from '../bench';
import { filesAt } from '../sources';
import { findBench } from '../workspace/find-bench';

async function sharedStoreOf(bench: Bench, { log }: Monitor): Promise<SharedStore | undefined> {
  const url = process.env[URL_VARIABLE]?.trim();
  if (url) return libsqlStore(url, log);
  if (!bench.store) return undefined;
  const branch = await gitBranchStore(dirname(bench.state), bench.store);
  if (!branch) log(`There is no git remote "${bench.store.remote}", so the store is not shared.`);
  return branch;
}

/** `alone` leaves the shared store out, and so needs no network. */
export async function withStore<T>(
  bench: Bench,
  monitor: Monitor,
  work: (store: Store) => Promise<T>,
  { alone = false } = {},
): Promise<T> {
  monitor.signal.throwIfAborted();
  const trusted = trustedKeys(bench.trust);
  const shared = alone ? undefined : await sharedStoreOf(bench, monitor);
  try {
    const store = await Store.open({ folder: bench.state, trusted, shared, log: monitor.log });
    return await closing(store, work);
  } finally {
    shared?.close();
  }
}

export function howToShare({ state }: Bench): string {
  return `To share, list your key with \`langbench keygen NAME\` if need be, then run \`langbench import ${shown(join(state, 'bundles'))}\``;
}

/** Keeps a run, and shares it. Both are safe to repeat, so what one call left undone the next does. */
export async function deposit(
  bench: Bench,
  { log }: Monitor,
  store: Store,
  { run_id, campaign_id }: Pick<Bundle['run'], 'run_id' | 'campaign_id'>,
  makeBundle: () => Sealed,
): Promise<void> {
  const added = await store.keep(run_id, makeBundle);
  log(`Run ${run_id} of campaign ${campaign_id} ${added ? 'is' : 'was already'} published.`);
  log(`  Signed bundle: ${shown(store.bundleFile(run_id))}`);
  log(`  Rows:          ${store.databaseName}`);
  if (!store.sharedName) return;
  if ((await store.share(run_id, listedKeys(bench.trust))) !== 'unlisted')
    return log(`  Shared in:     ${store.sharedName}`);
  const unlisted = `Its key is not in ${shown(bench.trust)}, so it is not shared in ${store.sharedName}`;
  // On a developer's machine that is as it should be. In CI the run would be lost.
  if (process.env['CI']) throw new CheckFailure(`${unlisted}. Set ${KEY_VARIABLE} to a listed key`);
  log(`  ${unlisted}.\n  ${howToShare(bench)}.`);
}

/** The file that is given, or the bundle of a run that is given by its id. */
export async function bundleNamed(
  given: string,
  config: string | undefined,
  monitor: Monitor,
): Promise<string> {
  if (!/^r-[\da-f]+$/i.test(given) || existsSync(given)) return given;
  const file = await withStore(findBench(config), monitor, (store) =>
    store.fetched(given.toLowerCase()),
  );
  if (file) return file;
  throw new InputError(`The store has no run ${given}. \`langbench history\` lists its runs`);
}

/** Only a signed run can come in, so results that were made by hand never do. */
export function importBundles(bench: Bench, paths: string[], monitor: Monitor): Promise<void> {
  const trusted = trustedKeys(bench.trust);
  return withStore(bench, monitor, async (store) => {
    // A publisher that was killed may have left a draft beside the bundles.
    for (const file of paths.flatMap(filesAt).filter((one) => !one.endsWith('.tmp'))) {
      monitor.signal.throwIfAborted();
      const bytes = bundleBytes(file);
      const bundle = openBundle(bytes, shown(file), trusted);
      await deposit(bench, monitor, store, bundle.run, () => ({ bundle, pieces: [bytes] }));
    }
  });
}
