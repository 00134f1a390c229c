import { availableParallelism } from 'node:os';
import { packageFile } from '@langbench/files';
import { Tinypool } from 'tinypool';
import type * as worker from './worker';

type Calls = Pick<typeof worker, 'verify' | 'read' | 'mutate' | 'call'>;

/** The workers, started by the first call, so that a fully cached run starts none. */
export class Pool {
  readonly size = availableParallelism();
  readonly #signal: AbortSignal;
  readonly #stopped: Promise<never>;
  #threads: Tinypool | undefined;

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.#stopped = new Promise((_, reject) =>
      signal.addEventListener('abort', () => reject(signal.reason)),
    );
    this.#stopped.catch(() => undefined);
  }

  call<Name extends keyof Calls>(
    name: Name,
    request: Parameters<Calls[Name]>[0],
  ): ReturnType<Calls[Name]> {
    this.#signal.throwIfAborted();
    this.#threads ??= new Tinypool({
      filename: packageFile('dist', 'worker.js'),
      teardown: 'teardown' satisfies keyof typeof worker,
      minThreads: 1,
      maxThreads: this.size,
      idleTimeout: 60_000,
      // A worker that blocks between calls could not notice its sandbox ending.
      useAtomics: false,
    });
    return Promise.race([this.#threads.run(request, { name }), this.#stopped]) as ReturnType<
      Calls[Name]
    >;
  }

  /** Ends the threads, their sandboxes and all that those run. */
  async close(): Promise<void> {
    await this.#threads?.destroy();
  }
}
