import { CheckFailure, type SentSettings } from '@langbench/records';
import type { LiveModel } from '../model';
import type { Message, Request } from '../request';

/** A request's settings, without those that the model refuses. */
export type Settings = Pick<Request, 'max_tokens'> &
  Partial<Pick<Request, 'temperature' | 'top_p' | 'seed'>>;

/** What came back, whole or not. */
export interface Completion {
  text: string;
  /** Missing if the stream ended without saying why. */
  end?: 'done' | 'length' | 'context' | 'filtered' | undefined;
  snapshot?: string | undefined;
  input_tokens?: number | undefined;
  /** With any reasoning, shown or not. */
  output_tokens?: number | undefined;
  /** Where the provider itself says what it charged. */
  cost_usd?: number | undefined;
}

/** One provider's way of writing a request and reading its reply. It retries nothing. */
export interface Provider {
  /** The request's body, but for the messages. */
  fields(settings: Settings): SentSettings;
  send(fields: SentSettings, messages: Message[], signal: AbortSignal): Promise<Completion>;
}

export function refusal({ id, baseUrl }: LiveModel, cause: string): CheckFailure {
  return new CheckFailure(`model ${id} at ${baseUrl}: ${cause}`);
}
