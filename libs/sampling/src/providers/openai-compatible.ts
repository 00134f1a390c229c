/** OpenAI, vLLM, llama.cpp, MLX and their like. A server's list of models says which it is. */
import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileDigest, shown } from '@langbench/files';
import { CheckFailure, type SentSettings } from '@langbench/records';
import { z } from 'zod';
import { isOnThisMachine, isTuned, type LiveModel } from '../model';
import { chatCompletions, STREAMED } from './chat-completions';
import { bearer, fetchWith, refusalOf } from './http';
import type { Provider } from './provider';

const Listing = z.object({
  data: z.array(
    z.object({ id: z.string(), owned_by: z.string().nullish(), parent: z.string().nullish() }),
  ),
});
const Adapters = z.array(z.object({ id: z.int(), path: z.string() }));
type Loaded = z.infer<typeof Adapters>[number];

function refusal({ id, baseUrl }: LiveModel, cause: string): CheckFailure {
  return new CheckFailure(`model ${id} at ${baseUrl}: ${cause}`);
}

/** So many digits of a file's SHA-256, in its name, stand for its content. */
const MARK_DIGITS = 12;

/** A name alone says nothing: trainers give every checkpoint the same one. */
async function holds(model: LiveModel, { path }: Loaded, digest: string): Promise<boolean> {
  if (isOnThisMachine(model) && isAbsolute(path) && existsSync(path))
    return path === model.adapter || (await fileDigest(path)) === digest;
  return path.toLowerCase().includes(digest.slice(0, MARK_DIGITS));
}

async function ownAdapter(model: LiveModel, adapter: string, loaded: Loaded[]): Promise<Loaded> {
  const digest = await fileDigest(adapter);
  const matches = await Promise.all(loaded.map((one) => holds(model, one, digest)));
  const own = loaded.filter((_, index) => matches[index]);
  if (own.length === 1) return own[0]!;
  const paths = loaded.map(({ path }) => path).join(', ') || 'none';
  throw refusal(
    model,
    `${own.length} of the server's adapters are known to be ${shown(adapter)}; it has ${paths}. ` +
      `Start it again with --lora ${adapter}, or, on another machine, with a copy named ${digest.slice(0, MARK_DIGITS)}.gguf`,
  );
}

/** llama.cpp applies every adapter that it has loaded, unless a request turns each one off. */
async function llamaCppScales(model: LiveModel, loaded: Loaded[]): Promise<SentSettings> {
  const own = isTuned(model) && (await ownAdapter(model, model.adapter!, loaded));
  const lora = loaded.map((one) => ({ id: one.id, scale: Number(one === own) }));
  return lora.length > 0 ? { lora } : {};
}

export async function openAiCompatible(
  model: LiveModel,
  key: string | undefined,
  signal: AbortSignal,
): Promise<Provider> {
  /** Undefined if the server has no such page. A passing fault must not be taken for that. */
  async function page<T>(url: string, schema: z.ZodType<T>): Promise<T | undefined> {
    const response = await fetchWith(bearer(key))(url, { signal });
    const { status } = response;
    if (status === 429 || (status >= 500 && status !== 501)) throw await refusalOf(response);
    const body = await response.json().catch((error: unknown) => {
      if (!(error instanceof SyntaxError)) throw error;
    });
    return response.ok ? schema.safeParse(body).data : undefined;
  }

  const listed = (await page(`${model.baseUrl}/models`, Listing))?.data ?? [];
  const isRunBy = (...owners: string[]): boolean =>
    listed.some(({ owned_by }) => owners.includes(owned_by ?? ''));

  // What these servers would fill in by themselves narrows the preregistered sampling.
  let own: SentSettings = {};
  if (isRunBy('llamacpp')) {
    const loaded = await page(model.baseUrl.replace(/(\/v1)?$/, '/lora-adapters'), Adapters);
    if (!loaded) throw refusal(model, 'does not show /lora-adapters, so its weights are unknown');
    own = { top_k: 0, min_p: 0, ...(await llamaCppScales(model, loaded)) };
  } else if (model.sharesName) {
    throw refusal(model, `its base is "${model.model}" there too. Serve it under its own name`);
  } else if (isRunBy('vllm')) {
    const parent = listed.find(({ id }) => id === model.model)?.parent;
    if (parent && !isTuned(model))
      throw refusal(
        model,
        `"${model.model}" is an adapter of ${parent}. Give its base and adapter`,
      );
    own = { top_k: -1, min_p: 0, repetition_penalty: 1 };
  }

  // OpenAI's own reasoning models refuse the older name, and some other servers know no other.
  const isOpenAi = isRunBy('system') || new URL(model.baseUrl).hostname === 'api.openai.com';
  return {
    fields: ({ max_tokens, ...settings }) => ({
      model: model.model,
      ...own,
      ...model.parameters,
      ...settings,
      [isOpenAi ? 'max_completion_tokens' : 'max_tokens']: max_tokens,
      ...STREAMED,
    }),
    send: chatCompletions(model, key),
  };
}
