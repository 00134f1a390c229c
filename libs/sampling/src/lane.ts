import pLimit, { type LimitFunction } from 'p-limit';

/** Requests that begin with the same prompt. No job may reject. */
export type Series = Iterator<() => Promise<void>>;

/** The requests in flight at one server, whichever arms they are for. */
export class Lane {
  readonly #slots: LimitFunction;
  /** One arm's requests go together, so that the server can reuse the context that they share. */
  readonly #turn = pLimit(1);

  constructor(concurrency: number) {
    this.#slots = pLimit(concurrency);
  }

  /**
   * A slot works through one series, so that the server reads its prompt once: sent side by side,
   * the requests would each be read afresh. Only the last few series are shared among idle slots.
   */
  async run(all: Iterable<Series>): Promise<void> {
    const open = new Set<Series>();
    const running = new Set<Promise<unknown>>();
    const work = async (series: Series): Promise<void> => {
      for (let job = series.next(); !job.done; job = series.next()) await job.value();
      open.delete(series);
    };
    const start = (series: Series): Promise<void> =>
      new Promise((started) => {
        const one = this.#slots(() => {
          started();
          return work(series);
        }).finally(() => running.delete(one));
        running.add(one);
      });

    try {
      await this.#turn(async () => {
        for (const series of all) {
          open.add(series);
          await start(series);
        }
        while (open.size > 0) for (const series of open) await start(series);
      });
    } finally {
      await Promise.all(running);
    }
  }
}
