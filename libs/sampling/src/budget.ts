import { InputError } from '@langbench/records';
import type { Journal } from './journal';
import { isOnThisMachine, type LiveModel, type Pricing } from './model';
import { messagesOf, type Request } from './request';

/** For what a server wraps around each message, such as a default system prompt. */
const TEMPLATE_TOKENS = 256;

export const SPEND_CAP_HIT = 'not asked for, since its cost could have passed maxSpendUsd';

export function costOf(pricing: Pricing, inputTokens: number, outputTokens: number): number {
  const { inputUsdPerMillion, outputUsdPerMillion, requestUsd } = pricing;
  return requestUsd + (inputTokens * inputUsdPerMillion + outputTokens * outputUsdPerMillion) / 1e6;
}

/** No token is shorter than a byte. */
function mostInputTokens(request: Request): number {
  return messagesOf(request).reduce(
    (sum, { content }) => sum + Buffer.byteLength(content) + TEMPLATE_TOKENS,
    0,
  );
}

export function worstCost({ pricing }: LiveModel, request: Request): number {
  return pricing ? costOf(pricing, mostInputTokens(request), request.max_tokens) : 0;
}

/** A server elsewhere that wants a key is taken to charge, until its prices say that it does not. */
export function assertPriced(model: LiveModel): void {
  const charges = model.apiKeyEnv && !isOnThisMachine(model);
  if (model.pricing || !(charges || ['anthropic', 'openrouter'].includes(model.provider))) return;
  throw new InputError(
    `model ${model.id}: its prices are unknown, so no cap could hold. Give it pricing (zeros if it is free) or a catalogueId`,
  );
}

function isPaid({ pricing }: LiveModel): boolean {
  return pricing !== undefined && costOf(pricing, 1, 1) > 0;
}

export function assertCapped(models: readonly LiveModel[], maxSpendUsd: number | undefined): void {
  const paid = models.find(isPaid);
  if (!paid || maxSpendUsd !== undefined) return;
  throw new InputError(
    `model ${paid.id} is paid for, so bench.yaml needs maxSpendUsd. \`langbench dry-run\` shows what the campaign could cost`,
  );
}

/** Puts the true cost in place of what was set aside. Null, for an unknown cost, leaves that spent. */
type Settle = (usd: number | null) => void;

/** Sets aside the most that a request could cost before it is sent, so the cap cannot be passed. */
export class Budget {
  readonly #journal: Journal;
  readonly #cap: number;
  readonly #waiting: (() => void)[] = [];
  #inFlight = 0;
  #exhausted = false;

  constructor(journal: Journal, cap: number) {
    this.#journal = journal;
    this.#cap = cap;
  }

  /** Gives undefined once the cap is reached. A request in flight may yet leave room, so it waits for those. */
  async reserve(worst: number): Promise<Settle | undefined> {
    if (worst === 0) return () => undefined;
    while (!this.#exhausted) {
      if (this.#journal.charge(worst, this.#cap)) {
        this.#inFlight += 1;
        return (usd) => this.#settle((usd ?? worst) - worst);
      }
      if (this.#inFlight === 0) this.#exhausted = true;
      else await new Promise<void>((wake) => this.#waiting.push(wake));
    }
    return undefined;
  }

  #settle(correction: number): void {
    this.#inFlight -= 1;
    for (const wake of this.#waiting.splice(0)) wake();
    this.#journal.charge(correction);
  }
}
