/** Which arms a bench has, and what became of them. */
import type { Shelf } from '@langbench/files';
import {
  CheckFailure,
  digestOf,
  sha256,
  type Arm,
  type ArmNotRun,
  type ArmRun,
  type Monitor,
} from '@langbench/records';
import { factsOf, templateHash, type Context } from '@langbench/sampling';
import { listedKeys } from '@langbench/store';
import { contextsOf } from './asking/contexts';
import { freezeCatalogue, modelsOf } from './asking/models';
import type { Bench } from './bench';
import { outputs, type PlannedArm } from './outputs';
import { cutoffWarning } from './plan/cutoffs';
import { leakageFault } from './tuning/leakage';

function armOf(model: string, { language, condition }: Context, replayed: boolean): Arm {
  const factors = { model, language: language.name, condition };
  return { id: Object.values(factors).join('.'), ...factors, replayed };
}

/** `missing` says, by language, why there is no toolchain. */
export async function planArms(
  bench: Bench,
  missing: ReadonlyMap<string, string>,
  digests: Shelf<string>,
  monitor: Monitor,
): Promise<void> {
  const contexts = contextsOf(bench);
  const { sampling, hypotheses } = outputs.preregistration.read(bench);
  const askConfidence = sampling.stated_confidence;
  await freezeCatalogue(bench, monitor);
  const { models, unserved } = modelsOf(bench);
  const warning = await cutoffWarning(hypotheses, models);
  if (warning) monitor.log(warning);

  const planned: PlannedArm[] = [];
  const not_run: ArmNotRun[] = unserved.flatMap((id) =>
    contexts.map((context) => ({
      ...armOf(id, context, false),
      reason: `The panel's ${id} is in no catalogue; give bench.yaml a model with that id`,
    })),
  );
  for (const model of models) {
    const facts = await factsOf(model, listedKeys(bench.trust), digests);
    const leak = await leakageFault(bench, model.trainingData, digests, monitor);
    for (const context of contexts) {
      const { language, text } = context;
      const arm = armOf(model.id, context, model.provider === 'replay');
      const reason = leak ?? missing.get(language.name);
      if (reason) {
        not_run.push({ ...arm, reason });
        continue;
      }
      planned.push({
        arm,
        ...facts,
        prompt_template_hash: templateHash({ language, context: text, askConfidence }),
        context_hash: sha256(text),
        context_characters: text.length,
        language_settings: digestOf(bench.languages.find(({ name }) => name === language.name)),
      });
    }
  }
  if (planned.length === 0) throw new CheckFailure(`No arm can run. ${not_run[0]?.reason}`);
  outputs.arms.write(bench, { planned, not_run });
}

/** Each arm's verdicts, with its feedback turns where there were any. */
export function armRunsOf(bench: Bench): ArmRun[] {
  const { feedback_turns } = outputs.preregistration.read(bench).sampling;
  const output = feedback_turns > 0 ? outputs.repairedRun : outputs.armRun;
  return outputs.sampledArms.read(bench).sampled.map(({ arm }) => output(arm).read(bench));
}
