import { setMaxListeners } from 'node:events';
import { digestOf, type Advance, type ModelFacts } from '@langbench/records';
import { assertCapped, Budget } from './budget';
import { Client } from './client';
import type { Entry, Journal } from './journal';
import { Lane, type Series } from './lane';
import type { LiveModel } from './model';
import type { Ask } from './request';
import type { Answer, Source } from './source';

interface SamplerOptions {
  models: readonly LiveModel[];
  journal: Journal;
  maxSpendUsd: number | undefined;
  signal: AbortSignal;
}

/** Whose replies they are. A model that has drifted is another model from that campaign on. */
export interface Speaker {
  identity: ModelFacts['model_identity'];
  since: string;
}

export function journalKey(
  { identity, since }: Speaker,
  ask: Pick<Ask, 'request_digest' | 'index'>,
): string {
  return digestOf([identity, since, ask.request_digest, ask.index]);
}

const serverOf = ({ baseUrl }: LiveModel): string => new URL(baseUrl).origin;

/** Each run of asks that are of one problem. No more than one run is held. */
function* byProblem(asks: Iterable<Ask>): Generator<Ask[]> {
  let run: Ask[] = [];
  for (const ask of asks) {
    if (run[0] && run[0].problem !== ask.problem) {
      yield run;
      run = [];
    }
    run.push(ask);
  }
  yield run;
}

/** Asks live models for what the journal lacks. All the arms of a run share one. */
export class Sampler {
  readonly journal: Journal;
  readonly #clients = new Map<string, Client>();
  readonly #lanes = new Map<string, Lane>();
  /** By journal key. Each gives why there is no reply, if there is none. */
  readonly #inFlight = new Map<string, Promise<string | undefined>>();
  readonly #running = new Set<Promise<void>>();
  readonly #stopping = new AbortController();
  /** Once this is aborted nothing more is sent. Replies in flight are paid for, so they are awaited. */
  readonly #stopped: AbortSignal;

  /** A missing key or cap is refused here, before anything is spent. */
  constructor({ models, journal, maxSpendUsd, signal }: SamplerOptions) {
    assertCapped(models, maxSpendUsd);
    this.journal = journal;
    this.#stopped = AbortSignal.any([signal, this.#stopping.signal]);
    setMaxListeners(0, signal, this.#stopped);
    const budget = new Budget(journal, maxSpendUsd ?? 0);
    for (const model of models) {
      this.#clients.set(model.id, new Client(model, { budget, signal, stopped: this.#stopped }));
      const neighbours = models.filter((other) => serverOf(other) === serverOf(model));
      const slots = Math.min(...neighbours.map(({ concurrency }) => concurrency));
      this.#lanes.set(serverOf(model), new Lane(slots));
    }
  }

  source(model: LiveModel, speaker: Speaker): Source {
    const errors = new Map<string, string>();
    return {
      fetch: (asks, advance) => this.#fetch(model, speaker, asks, { errors, advance }),
      answer: (ask): Answer => {
        const key = journalKey(speaker, ask);
        return this.journal.entry(key) ?? { error: errors.get(key) ?? 'not asked for' };
      },
    };
  }

  async close(): Promise<void> {
    this.#stopping.abort();
    await Promise.allSettled(this.#running);
  }

  async #fetch(
    model: LiveModel,
    speaker: Speaker,
    asks: Iterable<Ask>,
    { errors, advance }: { errors: Map<string, string>; advance: Advance | undefined },
  ): Promise<number> {
    const { journal } = this;
    const client = this.#clients.get(model.id)!;
    const stopped = this.#stopped;
    let asked = 0;
    const send = (ask: Ask, key: string): Promise<string | undefined> => {
      const keep = (entry: Entry): void => {
        journal.keep(key, entry);
        asked += 1;
      };
      const sending = client.ask(ask.request, keep).finally(() => this.#inFlight.delete(key));
      this.#inFlight.set(key, sending);
      return sending;
    };
    const get = async (ask: Ask, key: string): Promise<void> => {
      try {
        const error = await (this.#inFlight.get(key) ?? send(ask, key));
        if (error) errors.set(key, error);
      } catch (error) {
        this.#stopping.abort(error);
      }
      advance?.(1);
    };
    function* jobs(ofProblem: Ask[]): Series {
      for (const ask of ofProblem) {
        if (stopped.aborted) return;
        const key = journalKey(speaker, ask);
        if (journal.entry(key)) advance?.(1);
        else yield () => get(ask, key);
      }
    }
    function* series(): Generator<Series> {
      for (const ofProblem of byProblem(asks)) yield jobs(ofProblem);
    }

    const run = this.#lanes.get(serverOf(model))!.run(series());
    this.#running.add(run);
    await run;
    stopped.throwIfAborted();
    return asked;
  }
}
