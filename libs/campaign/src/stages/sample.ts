import {
  canonicalJson,
  CheckFailure,
  type ArmNotRun,
  type Draw,
  type ModelConduct,
  type SentSettings,
} from '@langbench/records';
import { oneLine } from '@langbench/report';
import {
  drawOf,
  honoursSeed,
  isLive,
  openHandover,
  SPEND_CAP_HIT,
  type Ask,
  type LiveModel,
  type Model,
  type Sampler,
  type Source,
} from '@langbench/sampling';
import { listedKeys } from '@langbench/store';
import type { Sampling } from '../asking/anchors';
import { assertNothingHeldOut } from '../asking/contexts';
import { modelsOf } from '../asking/models';
import { assertRoomToAnswer, assertTiers } from '../plan/design';
import { assertPublishable } from '../asking/size';
import { outputs, type PlannedArm, type SampledArm } from '../outputs';
import { register } from '../plan/preregistration';
import { askForRetry } from '../retry';
import { problemsOf } from '../sources';
import type { Stage } from '../stage';
import {
  byModel,
  sourceOf,
  speakerOf,
  withSampler,
  workloadOf,
  type Workload,
} from '../asking/workload';

type Drawn = Pick<SampledArm, 'prompts' | 'settings_sent' | 'spend_cap_hit'>;

/** Replies go from the journal to the file one by one, so memory does not grow with an arm. */
async function drawArm(
  { arm }: PlannedArm,
  { prompts, samples, greedy, size }: Workload,
  source: Source,
  { bench, monitor }: Sampling,
): Promise<Drawn> {
  const advance = monitor.count(`Sampling ${arm.id}`, size);
  const asked = await Promise.all([samples, greedy].map((asks) => source.fetch(asks, advance)));

  const sent = new Map<string, SentSettings>();
  const lost = { count: 0, first: '', capped: false };
  function* drawsOf(asks: Iterable<Ask>): Generator<Draw> {
    for (const ask of asks) {
      const answer = source.answer(ask);
      if ('error' in answer) {
        lost.count += 1;
        lost.first ||= `${ask.problem}: ${answer.error}`;
        lost.capped ||= answer.error === SPEND_CAP_HIT;
      } else if (answer.sent) sent.set(canonicalJson(answer.sent), answer.sent);
      yield drawOf(ask, answer);
    }
  }
  outputs.draws(arm, 'samples').write(bench, drawsOf(samples));
  outputs.draws(arm, 'greedy').write(bench, drawsOf(greedy));

  const how = arm.replayed ? 'replayed' : `${asked[0]! + asked[1]!} asked for now`;
  monitor.log(`${arm.id}: ${size - lost.count} replies, ${how}.`);
  if (lost.count > 0) monitor.log(`  ${lost.count} missing. The first: ${oneLine(lost.first)}`);
  if (lost.count > 0 && !arm.replayed) askForRetry(bench, 'sample');
  return { prompts: prompts(), settings_sent: [...sent.values()], spend_cap_hit: lost.capped };
}

async function checkSeed(
  model: LiveModel,
  planned: PlannedArm,
  sampler: Sampler,
  { bench, corpus }: Sampling,
): Promise<boolean | null> {
  if (model.refuses.includes('seed')) return false;
  const speaker = speakerOf(planned, sampler.journal);
  const { seed_checks } = outputs.preregistration.read(bench).sampling;
  return honoursSeed(workloadOf(bench, planned, corpus).samples, seed_checks, {
    first: sampler.source(model, speaker),
    again: sampler.source(model, { ...speaker, since: `${speaker.since}, again` }),
  });
}

async function sampleModel(
  model: Model,
  arms: [PlannedArm, ...PlannedArm[]],
  sampler: Sampler | undefined,
  sampling: Sampling,
): Promise<(Omit<SampledArm, 'registration'> | ArmNotRun)[]> {
  const [{ bench, corpus }, [facts]] = [sampling, arms];
  // First, since what it finds decides which of the journal's replies still count.
  const anchors = isLive(model)
    ? await (await import('../asking/anchors')).checkAnchors(model, facts, sampler!, sampling)
    : null;
  const source = sourceOf(bench, model, facts, sampler);
  const drawn = await Promise.all(
    arms.map(async (planned) => {
      const covered = corpus.filter(({ id }) => source.covers?.(planned.arm, id) ?? true);
      const workload = workloadOf(bench, planned, covered);
      return workload.size > 0 ? drawArm(planned, workload, source, sampling) : undefined;
    }),
  );
  const conduct: Partial<ModelConduct> =
    model.provider === 'handover' ? openHandover(model, listedKeys(bench.trust)).conduct : {};
  const seed_honoured = isLive(model) ? await checkSeed(model, facts, sampler!, sampling) : null;

  return arms.map((one, index) => {
    const { language_settings: _, ...planned } = one;
    if (drawn[index]) return { ...planned, ...drawn[index], seed_honoured, anchors, ...conduct };
    const reason = source.covers
      ? 'Its recording answers none of these problems'
      : `There is no ${planned.lineage ? 'held-out ' : ''}problem for it`;
    return { ...planned.arm, reason };
  });
}

/** Models on different servers are asked at the same time. */
export const sample: Stage = async (bench, monitor) => {
  const sampling = { bench, monitor, corpus: problemsOf(bench) };
  await assertNothingHeldOut(bench, sampling.corpus);
  assertTiers(bench, sampling.corpus);
  if (modelsOf(bench).models.some(isLive)) assertRoomToAnswer(bench, sampling.corpus);
  assertPublishable(bench, sampling.corpus);
  const registration = register(bench, monitor);
  const { planned, not_run } = outputs.arms.read(bench);
  const own = planned.filter(({ arm }) => bench.share?.arms.includes(arm.id) ?? true);
  const wanted = byModel(bench, own);
  const results = await withSampler(bench, wanted, monitor, async (sampler) => {
    const live = wanted.filter(({ model }) => isLive(model)).map(({ arms }) => arms[0]);
    if (sampler)
      await (await import('../asking/recall')).recallReplies(live, sampler.journal, sampling);
    return Promise.all(
      wanted.map(({ model, arms }) => sampleModel(model, arms, sampler, sampling)),
    );
  });
  const sampled = results.flat().flatMap((one) => ('arm' in one ? { ...one, registration } : []));
  const empty = results.flat().filter((result) => 'reason' in result);
  if (sampled.length === 0 && !bench.share)
    throw new CheckFailure(`No arm can run. ${empty[0]?.reason}`);
  outputs.sampledArms.write(bench, { sampled, not_run: [...not_run, ...empty] });
};
