/** Draws the replies of one model's arms. */
import {
  canonicalJson,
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
import { outputs, type PlannedArm, type SampledArm } from '../outputs';
import { askForRetry } from '../retry';
import { sourceOf, speakerOf, workloadOf, type Asking, type Workload } from './workload';

type Drawn = Pick<SampledArm, 'prompts' | 'settings_sent' | 'spend_cap_hit'>;

/** Replies go from the journal to the file one by one, so memory does not grow with an arm. */
async function drawArm(
  { arm }: PlannedArm,
  { prompts, samples, greedy, size }: Workload,
  source: Source,
  { bench, monitor }: Asking,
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
  { bench, corpus }: Asking,
): Promise<boolean | null> {
  if (model.refuses.includes('seed')) return false;
  const speaker = speakerOf(planned, sampler.journal);
  const { seed_checks } = outputs.preregistration.read(bench).sampling;
  return honoursSeed(workloadOf(bench, planned, corpus).samples, seed_checks, {
    first: sampler.source(model, speaker),
    again: sampler.source(model, { ...speaker, since: `${speaker.since}, again` }),
  });
}

export async function sampleModel(
  model: Model,
  arms: [PlannedArm, ...PlannedArm[]],
  sampler: Sampler | undefined,
  asking: Asking,
): Promise<(Omit<SampledArm, 'registration'> | ArmNotRun)[]> {
  const { bench, corpus } = asking;
  const [facts] = arms;
  // First, since what it finds decides which of the journal's replies still count.
  const anchors = isLive(model)
    ? await (await import('./anchors')).checkAnchors(model, facts, sampler!, asking)
    : null;
  const source = sourceOf(bench, model, facts, sampler);
  const drawn = await Promise.all(
    arms.map(async (planned) => {
      const covered = corpus.filter(({ id }) => source.covers?.(planned.arm, id) ?? true);
      const workload = workloadOf(bench, planned, covered);
      return workload.size > 0 ? drawArm(planned, workload, source, asking) : undefined;
    }),
  );
  const conduct: Partial<ModelConduct> =
    model.provider === 'handover' ? openHandover(model, listedKeys(bench.trust)).conduct : {};
  const seed_honoured = isLive(model) ? await checkSeed(model, facts, sampler!, asking) : null;

  return arms.map((one, index) => {
    const { language_settings: _, ...planned } = one;
    if (drawn[index]) return { ...planned, ...drawn[index], seed_honoured, anchors, ...conduct };
    const reason = source.covers
      ? 'Its recording answers none of these problems'
      : `There is no ${planned.lineage ? 'held-out ' : ''}problem for it`;
    return { ...planned.arm, reason };
  });
}
