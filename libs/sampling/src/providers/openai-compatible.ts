/** OpenAI, vLLM, llama.cpp, MLX and their like. A server's list of models says which it is. */
import type { SentSettings } from '@langbench/records';
import { z } from 'zod';
import { isTuned, type LiveModel } from '../model';
import { chatCompletions, STREAMED } from './chat-completions';
import { bearer, fetchWith, refusalOf } from './http';
import { Adapters, llamaCppScales } from './llama-cpp';
import { refusal, type Provider } from './provider';

const Listing = z.object({
  data: z.array(
    z.object({ id: z.string(), owned_by: z.string().nullish(), parent: z.string().nullish() }),
  ),
});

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
