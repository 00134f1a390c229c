/** A new machine has no journal. It takes the stored replies, to compare anchors with and to reuse. */
import { digestOf, type ArmRun, type ModelFacts, type Turn } from '@langbench/records';
import { journalKey, type Journal } from '@langbench/sampling';
import { isNarrowed } from '../outputs';
import { withStore } from '../results/store';
import { anchorAsks } from './anchors';
import type { Asking } from './workload';

function recallArm(run: ArmRun, since: string, journal: Journal): void {
  const { model_identity: identity, settings_sent } = run;
  for (const group of ['samples', 'greedy'] as const) {
    // The greedy run's settings come after the samples'.
    const sent = settings_sent.at(group === 'samples' ? 0 : -1)!;
    for (const { index, ...sample } of run[group]) {
      for (const { request_digest, reply } of [sample, ...sample.repairs] as Turn[]) {
        if (reply)
          journal.keep(journalKey({ identity, since }, { request_digest, index }), { reply, sent });
      }
    }
  }
}

/** From the store's last run, for each of these models that the journal did not follow through it. */
export async function recallReplies(
  models: readonly ModelFacts[],
  journal: Journal,
  { bench, monitor, corpus }: Asking,
): Promise<void> {
  if (isNarrowed(bench)) return;
  const anchored = anchorAsks(bench, corpus).length > 0;
  const isFollowed = (name: string, campaign?: string): boolean =>
    anchored ? journal.anchorCheck(name, campaign) !== undefined : journal.knows(name);
  const names = models
    .map(({ model_identity }) => digestOf(model_identity))
    .filter((name) => !isFollowed(name));
  if (names.length === 0) return;

  await withStore(bench, monitor, async (store) => {
    const last = await store.latestCampaign();
    const unknown = names.filter((name) => !isFollowed(name, last?.campaign_id));
    if (!last || unknown.length === 0) return;
    const run = await store.scoredRun(last.run_id);
    for (const name of unknown) {
      const arms = run.arms.filter(({ model_identity }) => digestOf(model_identity) === name);
      const check = arms[0]?.anchors;
      // They would be taken for this campaign's anchors, and so hide a drift.
      if (anchored && !check) continue;
      const since = check?.same_since ?? journal.sameSince(name);
      for (const arm of arms) recallArm(arm, since, journal);
      if (check) journal.keepAnchorCheck(name, check, last.campaign_id);
    }
  });
}
