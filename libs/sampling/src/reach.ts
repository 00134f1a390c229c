/** Whether a model's server answers and takes its key, found without asking the model anything. */
import { CheckFailure, isExpected, messageOf } from '@langbench/records';
import { keyOf } from './key';
import type { LiveModel } from './model';
import { connect } from './providers';

const TIMEOUT_MS = 10_000;

/** A page that costs nothing, and is refused to a wrong key. */
function freePage({ provider, baseUrl }: LiveModel): string {
  const host = baseUrl.replace(/\/(v1|api)$/, '');
  return {
    'openai-compatible': `${baseUrl}/models`,
    openrouter: `${baseUrl}/key`,
    anthropic: `${host}/v1/models`,
    ollama: `${host}/api/tags`,
  }[provider];
}

/** Refuses a server that would answer with other weights, as the first request would. */
export async function assertServes(model: LiveModel): Promise<void> {
  if (model.provider !== 'openai-compatible') return;
  await connect(model, keyOf(model), AbortSignal.timeout(TIMEOUT_MS)).catch((error: unknown) => {
    // A server's own words may quote the key.
    if (isExpected(error)) throw error;
    throw new CheckFailure(
      `${model.baseUrl}: did not say what it has loaded. See that it is ready`,
    );
  });
}

export async function assertReachable(model: LiveModel): Promise<void> {
  const { anthropicHeaders, bearer, fetchWith } = await import('./providers/http');
  const headers = (model.provider === 'anthropic' ? anthropicHeaders : bearer)(keyOf(model));
  const url = freePage(model);
  const response = await fetchWith(headers)(url, { signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    (error: Error) => {
      throw new CheckFailure(
        `${url}: ${messageOf(error.cause ?? error)}. Start the server, or correct baseUrl`,
      );
    },
  );
  await response.body?.cancel();
  if (response.ok) return;
  const step = [401, 403].includes(response.status)
    ? `Put a valid key in ${model.apiKeyEnv ? 'the variable that apiKeyEnv names' : 'a variable, and name that in apiKeyEnv'}`
    : 'See that baseUrl is right and the server is ready';
  throw new CheckFailure(`${url}: answered ${response.status}. ${step}`);
}
