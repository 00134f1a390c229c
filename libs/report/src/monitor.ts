import { isExpected, InputError, type Monitor } from '@langbench/records';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const BAR_WIDTH = 24;
const REDRAW_MS = { terminal: 100, log: 10_000 };

export const EXIT = { done: 0, failed: 1, badInput: 2, interrupted: 130 } as const;

/** Until something looks at `signal`, nothing could obey it, and Ctrl-C ends the process as usual. */
class Interruption {
  readonly #controller = new AbortController();
  readonly #abort = (): void => this.#controller.abort();
  #listening = false;

  get signal(): AbortSignal {
    if (!this.#listening) for (const name of SIGNALS) process.on(name, this.#abort);
    this.#listening = true;
    return this.#controller.signal;
  }

  close(): void {
    for (const name of SIGNALS) process.off(name, this.#abort);
  }
}

/** A bar that redraws itself on a terminal; elsewhere, a plain line now and then. */
function monitorOn(
  stream: NodeJS.WriteStream,
  interruption: Interruption,
): Monitor & { clear(): void } {
  const live = stream.isTTY && !process.env['CI'];
  const clear = (): void => void (live && stream.write('\r\x1b[K'));
  return {
    get signal() {
      return interruption.signal;
    },
    clear,
    log(line) {
      clear();
      stream.write(`${line}\n`);
    },
    count(label, total) {
      let done = 0;
      let drawn = live ? 0 : Date.now();
      return (steps) => {
        done += steps;
        if (done >= total) return clear();
        if (Date.now() - drawn < REDRAW_MS[live ? 'terminal' : 'log']) return;
        drawn = Date.now();
        const bar = '█'.repeat((BAR_WIDTH * done) / total).padEnd(BAR_WIDTH, '░');
        const line = `${label} ${live ? `${bar} ` : ''}${done}/${total}`;
        clear();
        stream.write(live ? line.slice(-(stream.columns || 80) + 1) : `${line}\n`);
      };
    },
  };
}

/** Runs work for a person: shows its progress, stops it on Ctrl-C, and gives the exit code. */
export async function attended(
  stream: NodeJS.WriteStream,
  work: (monitor: Monitor) => Promise<void>,
): Promise<number> {
  const interruption = new Interruption();
  const monitor = monitorOn(stream, interruption);
  try {
    await work(monitor);
    return EXIT.done;
  } catch (error) {
    if (monitor.signal.aborted) {
      monitor.log('Stopped.');
      return EXIT.interrupted;
    }
    if (!isExpected(error)) throw error;
    monitor.clear();
    process.stderr.write(`${error.message}\n`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failed;
  } finally {
    interruption.close();
  }
}
