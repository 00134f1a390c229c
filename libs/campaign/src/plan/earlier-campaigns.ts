import { closing } from '@langbench/files';
import type { Toolchain } from '@langbench/languages';
import { digestOf, NO_HISTORY, type History, type Monitor } from '@langbench/records';
import type { Store } from '@langbench/store';
import type { Bench } from '../bench';
import { openCache } from '../cache';
import { toolchainOf } from '../judging/machine';
import { isNarrowed, outputs } from '../outputs';
import { movedProbes } from './campaign-id';

async function readHistory(
  bench: Bench,
  monitor: Monitor,
  toolchains: readonly Toolchain[],
  { store, runIds }: { store: Store; runIds: string[] },
): Promise<History> {
  const { historyAfter } = await import('@langbench/analysis');
  let history = NO_HISTORY;
  for (const [index, id] of runIds.entries()) {
    const run = await store.scoredRun(id);
    history = historyAfter(run, index === 0 ? run.history : history);
  }
  const quiet = { ...monitor, log: () => {} };
  const moved: History['moved'] = {};
  for (const { language, syntax_fingerprint } of history.campaigns.flatMap((c) => c.languages)) {
    const toolchain = toolchainOf(language, toolchains);
    if (!toolchain || syntax_fingerprint in moved) continue;
    const probes = await movedProbes(
      bench,
      quiet,
      toolchain,
      await store.fingerprint(syntax_fingerprint),
    );
    moved[syntax_fingerprint] = probes.map(({ path }) => path);
  }
  return { ...history, moved };
}

/**
 * What the campaigns before this one left. It holds nothing of this one, so publishing a run does
 * not change it; and it is remembered, so an unchanged campaign opens no bundle.
 */
export async function historyOf(
  bench: Bench,
  monitor: Monitor,
  toolchains: readonly Toolchain[],
  store: Store,
): Promise<History> {
  if (isNarrowed(bench)) return NO_HISTORY;
  const runIds = await store.runsBefore(outputs.campaign.read(bench).campaign_id);
  if (runIds.length === 0) return NO_HISTORY;
  const key = digestOf([runIds, outputs.harness.read(bench), outputs.toolchains.read(bench)]);
  return closing(openCache<History>(bench, 'history'), async (shelf) => {
    const history =
      shelf.get(key) ?? (await readHistory(bench, monitor, toolchains, { store, runIds }));
    shelf.put([[key, history]]);
    return history;
  });
}
