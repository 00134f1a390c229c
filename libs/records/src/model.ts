import { z } from 'zod';
import { Estimate } from './claim';
import { Digest } from './digest';
import { Day, Text } from './fields';

/** The last day of which a model can know anything, and who says so. */
export const Cutoff = z.strictObject({
  date: Day,
  source: Text,
});
export type Cutoff = z.infer<typeof Cutoff>;

/** What a fine-tuned model was made from. The names are those of Vox's own AdapterCard. */
export const Lineage = z.object({
  base_hf_id: Text,
  base_revision: Text,
  adapter_sha256: Digest,
  train_data_sha256: Digest,
  training_manifest_digest: Digest,
  training_syntax_fingerprint: Digest,
  syntax_fingerprint_kind: Text,
});
export type Lineage = z.infer<typeof Lineage>;

/** What is known of a model before it is asked anything. */
export const ModelFacts = z.strictObject({
  /** What must stay the same for its earlier replies to be reused. It holds no key. */
  model_identity: z.record(z.string(), z.string()),
  cutoff: Cutoff.nullable(),
  /** The model that it was fine-tuned from. */
  base: z.string().nullable(),
  lineage: Lineage.nullable(),
  /** Where it was sampled, if its replies were handed over. */
  host: z.string().nullable(),
  /** Preregistered settings that it does not take, and was not sent. */
  settings_refused: z.array(z.enum(['temperature', 'top_p', 'seed'])),
});
export type ModelFacts = z.infer<typeof ModelFacts>;

/** A model's replies to the anchor problems in this campaign, against its earlier ones. */
export const AnchorCheck = z.strictObject({
  drifted: z.boolean(),
  /** The campaign since which it is taken to be the same model. No older reply is used. */
  same_since: z.string(),
  /** pass@1 on the anchors that both campaigns answered. Null where that was not measured. */
  score: z.number().nullable(),
  earlier_score: Estimate.nullable(),
  snapshots: z.array(z.string()),
  earlier_snapshots: z.array(z.string()),
});
export type AnchorCheck = z.infer<typeof AnchorCheck>;

/** The fields of a request as they went to the server, without the messages and the seed. */
export const SentSettings = z.record(z.string(), z.unknown());
export type SentSettings = z.infer<typeof SentSettings>;

/** What sampling a model showed of it. */
export const ModelConduct = z.strictObject({
  settings_sent: z.array(SentSettings),
  /** Whether requests that were sent twice got the same reply. Null where that was not tried. */
  seed_honoured: z.boolean().nullable(),
  anchors: AnchorCheck.nullable(),
});
export type ModelConduct = z.infer<typeof ModelConduct>;
