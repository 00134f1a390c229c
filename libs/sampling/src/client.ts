/** Gets one reply from one model, through whatever faults can be got through. */
import { setTimeout as sleep } from 'node:timers/promises';
import { CheckFailure, isExpected, messageOf } from '@langbench/records';
import { costOf, SPEND_CAP_HIT, worstCost, type Budget } from './budget';
import { assertAnswersAs, replyOf } from './completion';
import { Fault, faultOf } from './fault';
import type { Entry } from './journal';
import { keyOf } from './key';
import type { LiveModel } from './model';
import { connect, type Completion, type Provider, type Settings } from './providers';
import { messagesOf, type Request } from './request';

const FIRST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 60_000;
/** A server that refuses connections is seldom about to take them. */
const ATTEMPTS_IF_UNREACHABLE = 3;
/** After so many requests in a row have used up their retries, the server is taken to be down. */
const LOSSES_IN_A_ROW = 16;
/** Servers that check no key are given a word such as "none", which a reply may use too. */
const SHORTEST_SECRET = 12;

interface Surroundings {
  budget: Budget;
  /** Ends requests in flight. */
  signal: AbortSignal;
  /** Lets them finish, and allows no more. */
  stopped: AbortSignal;
}

export class Client {
  readonly #model: LiveModel;
  readonly #around: Surroundings;
  readonly #key: string | undefined;
  #provider: Promise<Provider> | undefined;
  #losses = 0;

  constructor(model: LiveModel, around: Surroundings) {
    this.#model = model;
    this.#around = around;
    this.#key = keyOf(model);
  }

  /** Hands the reply to `keep`, or says why there is none. Rejects when no request could succeed. */
  async ask(request: Request, keep: (entry: Entry) => void): Promise<string | undefined> {
    if (this.#losses >= LOSSES_IN_A_ROW)
      return `not asked for, since ${LOSSES_IN_A_ROW} requests in a row had failed`;
    this.#provider ??= this.#retrying(() =>
      this.#timed((signal) => connect(this.#model, this.#key, signal)),
    ).catch((error: unknown) => {
      throw error instanceof Fault ? this.#failure(error) : error;
    });
    const provider = await this.#provider;
    try {
      await this.#retrying((attempts) => this.#attempt(provider, request, attempts, keep));
      this.#losses = 0;
      return undefined;
    } catch (error) {
      if (!(error instanceof Fault)) throw error;
      if (error.kind === 'hopeless' || error.kind === 'unreachable') throw this.#failure(error);
      if (error.kind === 'passing') this.#losses += 1;
      return error.message;
    }
  }

  async #attempt(
    provider: Provider,
    request: Request,
    attempts: number,
    keep: (entry: Entry) => void,
  ): Promise<void> {
    const model = this.#model;
    const { budget, stopped } = this.#around;
    const settings: Settings = {
      max_tokens: request.max_tokens,
      temperature: request.temperature,
      top_p: request.top_p,
      seed: request.seed,
    };
    for (const name of model.refuses) delete settings[name];

    const settle = await budget.reserve(worstCost(model, request));
    if (!settle) throw new Fault('final', SPEND_CAP_HIT);
    let cost: number | null = 0;
    try {
      stopped.throwIfAborted();
      const started = performance.now();
      const completion = await this.#timed((signal) =>
        provider.send(provider.fields(settings), messagesOf(request), signal),
      ).catch((error: unknown) => {
        if (!(error instanceof Fault && error.free)) cost = null;
        throw error;
      });
      cost = this.#costOf(completion);
      const reply = replyOf(completion, request, {
        latency_ms: Math.round(performance.now() - started),
        cost_usd: cost,
        attempts,
      });
      assertAnswersAs(model, reply);
      if (this.#key && this.#key.length >= SHORTEST_SECRET) reply.text = this.#redact(reply.text);
      const { seed: _, ...unseeded } = settings;
      keep({ reply, sent: provider.fields(unseeded) });
    } finally {
      settle(cost);
    }
  }

  #costOf({ cost_usd, input_tokens, output_tokens }: Completion): number | null {
    const { pricing } = this.#model;
    if (cost_usd !== undefined) return cost_usd;
    if (!pricing || input_tokens === undefined || output_tokens === undefined) return null;
    return costOf(pricing, input_tokens, output_tokens);
  }

  /** Runs an exchange with the server under the time limit, and gives whatever goes wrong as a Fault. */
  async #timed<T>(exchange: (signal: AbortSignal) => Promise<T>): Promise<T> {
    const { timeoutSeconds } = this.#model;
    const { signal } = this.#around;
    // Not AbortSignal.any with a timeout, which would keep each signal until its time was up.
    const ending = new AbortController();
    const end = (): void => ending.abort();
    const timer = setTimeout(end, 1000 * timeoutSeconds);
    signal.addEventListener('abort', end);
    try {
      const result = await exchange(ending.signal);
      ending.signal.throwIfAborted();
      return result;
    } catch (error) {
      signal.throwIfAborted();
      if (isExpected(error)) throw error;
      if (ending.signal.aborted)
        throw new Fault('passing', `no whole reply within ${timeoutSeconds} s (timeoutSeconds)`);
      throw faultOf(error, this.#redact(messageOf(error)), this.#model);
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', end);
    }
  }

  async #retrying<T>(work: (attempts: number) => Promise<T>): Promise<T> {
    const { stopped } = this.#around;
    for (let attempts = 1; ; attempts++) {
      try {
        stopped.throwIfAborted();
        return await work(attempts);
      } catch (error) {
        if (!(error instanceof Fault) || attempts > this.#model.retries) throw error;
        const worthIt =
          error.kind === 'passing' ||
          (error.kind === 'unreachable' && attempts < ATTEMPTS_IF_UNREACHABLE);
        if (!worthIt) throw error;
        const backoff = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (attempts - 1));
        // The jitter keeps requests that failed together from coming back together.
        await sleep(error.waitMs ?? backoff * (1 + Math.random()), null, { signal: stopped });
      }
    }
  }

  /** Some servers quote the key that they refuse. */
  #redact(text: string): string {
    return this.#key ? text.replaceAll(this.#key, '[key]') : text;
  }

  #failure({ message }: Fault): CheckFailure {
    const { id, baseUrl } = this.#model;
    return new CheckFailure(`model ${id} at ${baseUrl}: ${message}\nReplies so far are kept.`);
  }
}
