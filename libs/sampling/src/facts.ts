import { fileDigest, type Shelf } from '@langbench/files';
import {
  canonicalJson,
  digestOf,
  Lineage,
  type ModelFacts,
  type TrustedKey,
} from '@langbench/records';
import { cardOf, lineageOf, type TrainingSyntax } from './card';
import { openHandover } from './handover';
import { isTuned, type LiveModel, type Model } from './model';

async function liveFacts(model: LiveModel, memory?: Shelf<string>): Promise<ModelFacts> {
  const lineage = isTuned(model) ? await lineageOf(model, memory) : null;
  const weights = await Promise.all(model.weights.map((file) => fileDigest(file, memory)));
  return {
    model_identity: {
      provider: model.provider,
      model: model.model,
      parameters: canonicalJson(model.parameters),
      // Two servers may give one name to different models. Known weights are the same anywhere.
      ...(weights.length > 0
        ? { weights_sha256: weights.join() }
        : { endpoint_sha256: digestOf(model.baseUrl) }),
      ...(lineage && { adapter_sha256: lineage.adapter_sha256 }),
      ...(model.refuses.length > 0 && { refuses: model.refuses.join() }),
    },
    cutoff: model.released ?? null,
    base: model.base ?? lineage?.base_hf_id ?? null,
    lineage,
    host: null,
    settings_refused: model.refuses,
  };
}

export function trainingSyntaxOf(
  model: Model,
  listed: readonly TrustedKey[],
): TrainingSyntax | undefined {
  return (model.provider === 'handover' ? openHandover(model, listed) : cardOf(model))
    ?.training_syntax;
}

/** Refuses a fine-tuned model without a true card, and replies without their host's signature. */
export async function factsOf(
  model: Model,
  listed: readonly TrustedKey[],
  memory?: Shelf<string>,
): Promise<ModelFacts> {
  const { provider } = model;
  switch (provider) {
    case 'replay': {
      // The card was held to the weights when the replies were recorded.
      const lineage = Lineage.nullable().parse(cardOf(model) ?? null);
      return {
        model_identity: { provider, recording_sha256: await fileDigest(model.recording, memory) },
        cutoff: model.released ?? null,
        base: model.base ?? lineage?.base_hf_id ?? null,
        lineage,
        host: null,
        settings_refused: [],
      };
    }
    case 'handover': {
      const { facts } = openHandover(model, listed);
      const handover_sha256 = await fileDigest(model.replies, memory);
      return { ...facts, model_identity: { ...facts.model_identity, handover_sha256 } };
    }
    default:
      return liveFacts(model, memory);
  }
}
