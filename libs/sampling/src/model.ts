/** A model's entry in bench.yaml. */
import { Cutoff, ModelFacts } from '@langbench/records';
import { z } from 'zod';

export const OPENROUTER = 'https://openrouter.ai/api/v1';
export const OPENROUTER_KEY = 'OPENROUTER_API_KEY';

export const ModelId = z
  .string()
  .regex(/^[a-z0-9][\w.-]*$/i, 'use letters, digits, dots, dashes and underscores');

export const BaseUrl = z
  .url({ protocol: /^https?$/ })
  .refine(
    (url) => !/^[^/]*\/\/[^/]*@|\?/.test(url),
    'must hold no credentials or query; use apiKeyEnv',
  )
  .transform((url) => url.replace(/\/+$/, ''));

const KeyVariable = z
  .string()
  .regex(/^[A-Z_][A-Z0-9_]*$/i, 'must name a variable, not hold the key')
  .describe('The environment variable that holds the key.');

const Usd = z.number().nonnegative();
const Pricing = z.strictObject({
  inputUsdPerMillion: Usd,
  outputUsdPerMillion: Usd,
  requestUsd: Usd.default(0),
});
export type Pricing = z.infer<typeof Pricing>;

/** These would undo the preregistration, or let a reply cost more than was set aside for it. */
const RESERVED =
  /^(models?|messages|n|best_of|lora|seed|stream(_options)?|temperature|top_p|(n|num)_predict|max_(completion_)?tokens)$/;

const released = Cutoff.optional().describe(
  'Its release date and where that is stated, for a model with no cutoff in the catalogue.',
);

const base = z.string().min(1).optional().describe('The model that it was fine-tuned from.');

const live = {
  id: ModelId,
  model: z.string().min(1).describe('The name that the server knows it by.'),
  answersAs: z.string().optional().describe('The name in its replies, if that is another.'),
  parameters: z
    .record(z.string(), z.json())
    .refine(
      (given) => !Object.keys(given).some((name) => RESERVED.test(name)),
      'must not repeat what the preregistration and this entry set',
    )
    .default({})
    .describe('Further fields for every request, such as top_k.'),
  refuses: ModelFacts.shape.settings_refused
    .default([])
    .describe('Preregistered settings that it does not take. Every report says so.'),
  concurrency: z.int().min(1).max(1024).default(8).describe('Requests in flight at its server.'),
  retries: z.int().min(0).max(20).default(8),
  timeoutSeconds: z.number().positive().max(86_400).default(1800).describe('For one attempt.'),
  pricing: Pricing.optional(),
  catalogueId: z.string().optional().describe('Its id in the catalogue, for cutoff and prices.'),
  released,
};

export function oneOrMore(path: z.ZodType<string, string>) {
  return z.union([path.transform((one) => [one]), z.array(path).min(1)]);
}

/** `path` reads a path relative to the file. */
export function modelSchema(path: z.ZodType<string, string>) {
  const trainingData = oneOrMore(path)
    .default([])
    .describe(
      'Files or folders that it was trained on. A held-out problem in them blocks the model.',
    );
  const served = {
    ...live,
    weights: z.array(path).default([]).describe('Files whose content says which model this is.'),
    base,
    adapter: path.optional().describe('The file of fine-tuned weights that the server has loaded.'),
    card: path.optional().describe('The default is adapter_card.json, beside the adapter.'),
    trainingData,
    trainingManifest: path
      .optional()
      .describe('The default is training_manifest.json, beside the adapter.'),
  };
  return z.discriminatedUnion('provider', [
    z.strictObject({
      id: ModelId,
      provider: z.literal('replay'),
      recording: path.describe('A file that `langbench record` wrote.'),
      released,
      base,
      card: path.optional().describe('The default is NAME.card.json, beside NAME.jsonl.'),
      trainingData,
    }),
    z.strictObject({
      id: ModelId,
      provider: z.literal('handover'),
      replies: path.describe('A file that `langbench hand-over` wrote.'),
      host: z.string().min(1).describe('The name of its key in the trust list.'),
      trainingData,
    }),
    z.strictObject({
      ...served,
      provider: z.literal('openai-compatible'),
      baseUrl: BaseUrl.describe('For example http://127.0.0.1:8080/v1'),
      apiKeyEnv: KeyVariable.optional(),
    }),
    z.strictObject({
      ...served,
      provider: z.literal('ollama'),
      baseUrl: BaseUrl.default('http://127.0.0.1:11434'),
      apiKeyEnv: KeyVariable.optional(),
      contextLength: z.int().positive().default(32_768),
    }),
    z.strictObject({
      ...served,
      provider: z.literal('openrouter'),
      baseUrl: BaseUrl.default(OPENROUTER),
      apiKeyEnv: KeyVariable.default(OPENROUTER_KEY),
    }),
    z.strictObject({
      ...served,
      provider: z.literal('anthropic'),
      baseUrl: BaseUrl.default('https://api.anthropic.com'),
      apiKeyEnv: KeyVariable.default('ANTHROPIC_API_KEY'),
    }),
  ]);
}

export type Model = z.infer<ReturnType<typeof modelSchema>>;
export type ModelOf<P extends Model['provider']> = Extract<Model, { provider: P }>;
export type LiveModel = Exclude<Model, ModelOf<'replay' | 'handover'>> & {
  /** Whether a request for its base would look the same, which only llama.cpp can mend. */
  sharesName?: boolean;
};

/** One whose entry may name a base and a card. */
export type Tunable = LiveModel | ModelOf<'replay'>;

export function isLive(model: Model): model is LiveModel {
  return 'baseUrl' in model;
}

export function isTuned({ model, base, adapter, card }: LiveModel): boolean {
  return /^mens\//i.test(model) || (base ?? adapter ?? card) !== undefined;
}

export function isOnThisMachine({ baseUrl }: LiveModel): boolean {
  return /^(localhost|127\.[\d.]+|\[::1\])$/.test(new URL(baseUrl).hostname);
}
