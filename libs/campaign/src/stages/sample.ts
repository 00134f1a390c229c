import { CheckFailure } from '@langbench/records';
import { isLive } from '@langbench/sampling';
import { assertNothingHeldOut } from '../asking/contexts';
import { sampleModel } from '../asking/draw';
import { modelsOf } from '../asking/models';
import { assertPublishable, assertRoomToAnswer } from '../asking/size';
import { byModel, withSampler } from '../asking/workload';
import { outputs } from '../outputs';
import { assertTiers } from '../plan/design';
import { register } from '../plan/preregistration';
import { problemsOf } from '../sources';
import type { Stage } from './stage';

/** Models on different servers are asked at the same time. */
export const sample: Stage = async (bench, monitor) => {
  const asking = { bench, monitor, corpus: problemsOf(bench) };
  await assertNothingHeldOut(bench, asking.corpus);
  assertTiers(bench, asking.corpus);
  if (modelsOf(bench).models.some(isLive)) assertRoomToAnswer(bench, asking.corpus);
  assertPublishable(bench, asking.corpus);
  const registration = register(bench, monitor);
  const { planned, not_run } = outputs.arms.read(bench);
  const own = planned.filter(({ arm }) => bench.share?.arms.includes(arm.id) ?? true);
  const wanted = byModel(bench, own);
  const results = await withSampler(bench, wanted, monitor, async (sampler) => {
    const live = wanted.filter(({ model }) => isLive(model)).map(({ arms }) => arms[0]);
    if (sampler)
      await (await import('../asking/recall')).recallReplies(live, sampler.journal, asking);
    return Promise.all(wanted.map(({ model, arms }) => sampleModel(model, arms, sampler, asking)));
  });
  const sampled = results.flat().flatMap((one) => ('arm' in one ? { ...one, registration } : []));
  const empty = results.flat().filter((result) => 'reason' in result);
  if (sampled.length === 0 && !bench.share)
    throw new CheckFailure(`No arm can run. ${empty[0]?.reason}`);
  outputs.sampledArms.write(bench, { sampled, not_run: [...not_run, ...empty] });
};
