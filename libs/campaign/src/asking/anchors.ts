/** Whether the model behind a name is still the one whose replies the journal holds. */
import { metricsOf } from '@langbench/analysis';
import type { Problem } from '@langbench/corpus';
import { ANCHOR_LANGUAGE, findToolchain, languageOf } from '@langbench/languages';
import {
  digestOf,
  type AnchorCheck,
  type Draw,
  type Estimate,
  type ModelFacts,
} from '@langbench/records';
import {
  asksFor,
  drawOf,
  journalKey,
  openingFor,
  type Ask,
  type LiveModel,
  type Sampler,
  type Source,
} from '@langbench/sampling';
import type { Bench } from '../bench';
import { withDigests } from '../cache';
import { judge } from '../judging/judge';
import { bestIsolation, withVerifier } from '../judging/machine';
import { isNarrowed, outputs } from '../outputs';
import { askForRetry } from '../retry';
import { speakerOf, type Asking } from './workload';

/** The very requests of the anchor language's C0 arm, so that neither is paid for twice. */
export function anchorAsks(bench: Bench, corpus: readonly Problem[]): Ask[] {
  if (isNarrowed(bench)) return [];
  const { sampling } = outputs.preregistration.read(bench);
  const wording = {
    language: languageOf(ANCHOR_LANGUAGE),
    context: '',
    askConfidence: sampling.stated_confidence,
  };
  const anchors = corpus.filter((problem) => problem.kind === 'parallel' && problem.anchor);
  return [...asksFor(anchors, (problem) => openingFor(problem, wording), sampling)];
}

/** pass@1 of each group. A host with no sandbox runs no reply, and so has only snapshots to go by. */
async function scoresOf(
  groups: Draw[][],
  { bench, monitor, corpus }: Asking,
): Promise<(Estimate | null)[]> {
  const isolation = bestIsolation(bench);
  if (groups.flat().length === 0 || isolation !== 'bubblewrap') return [];
  const { sampling, analysis } = outputs.preregistration.read(bench);
  const toolchain = await withDigests(bench, (digests) => findToolchain(ANCHOR_LANGUAGE, digests));
  const turns = await withVerifier(bench, monitor, (verifier) =>
    judge(groups, {
      venue: { toolchain, isolation },
      verifier,
      corpus,
      askedConfidence: sampling.stated_confidence,
    }),
  );
  return groups.map((draws, group) => {
    const judged = draws.map(({ problem }, index) => ({ problem, ...turns[group]![index]! }));
    return metricsOf(judged, { ...analysis, k: [1] }).pass_at_k[0]!.estimate;
  });
}

function snapshotsOf(draws: readonly Draw[]): string[] {
  const snapshots = draws.flatMap((draw) => ('reply' in draw ? (draw.reply.snapshot ?? []) : []));
  return [...new Set(snapshots)].toSorted();
}

/** Null where there are no anchors, or too few of their replies arrived. */
export async function checkAnchors(
  model: LiveModel,
  facts: ModelFacts,
  sampler: Sampler,
  asking: Asking,
): Promise<AnchorCheck | null> {
  const { bench, monitor, corpus } = asking;
  const { journal } = sampler;
  const name = digestOf(facts.model_identity);
  const asks = anchorAsks(bench, corpus);
  const known = journal.anchorCheck(name);
  if (known || asks.length === 0) return known ?? null;

  const earlier = speakerOf(facts, journal);
  const current = { ...earlier, since: journal.campaign };
  const before = sampler.source(model, earlier);
  const today = sampler.source(model, current);
  await today.fetch(asks, monitor.count(`Anchoring ${model.id}`, asks.length));
  const arrived = asks.filter((ask) => 'reply' in today.answer(ask));
  const { max_infra_rate } = outputs.preregistration.read(bench).thresholds;
  if (1 - arrived.length / asks.length > max_infra_rate) {
    monitor.log(`${model.id}: too few anchor replies arrived to tell whether it has drifted.`);
    askForRetry(bench, 'sample');
    return null;
  }

  const paired =
    earlier.since === current.since ? [] : arrived.filter((ask) => 'reply' in before.answer(ask));
  const drawsOf = (source: Source, some: Ask[]): Draw[] =>
    some.map((ask) => drawOf(ask, source.answer(ask)));
  const [now = null, then = null] = await scoresOf(
    [drawsOf(today, paired), drawsOf(before, paired)],
    asking,
  );
  const snapshots = snapshotsOf(drawsOf(today, arrived));
  const earlier_snapshots = snapshotsOf(drawsOf(before, paired));
  const drifted =
    (earlier_snapshots.length > 0 && snapshots.some((one) => !earlier_snapshots.includes(one))) ||
    (now !== null && then !== null && (now.point < then.low || now.point > then.high));

  if (drifted) monitor.log(`${model.id} has drifted, so its earlier replies are not used.`);
  // Anchors that it had not answered before are what later campaigns will compare with.
  for (const ask of drifted ? [] : arrived)
    journal.keep(journalKey(earlier, ask), journal.entry(journalKey(current, ask))!);
  const check = {
    drifted,
    same_since: drifted ? current.since : earlier.since,
    score: now?.point ?? null,
    earlier_score: then,
    snapshots,
    earlier_snapshots,
  };
  journal.keepAnchorCheck(name, check);
  return check;
}
