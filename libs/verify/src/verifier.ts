import { harness, type Shelf } from '@langbench/files';
import {
  languageOf,
  type Outcome,
  type Program,
  type Reading,
  type Toolchain,
  type Trial,
} from '@langbench/languages';
import {
  blake3,
  canonicalJson,
  CheckFailure,
  digestOf,
  groupsOf,
  messageOf,
  sha256,
  type Advance,
  type Isolation,
  type Limits,
  type Probe,
  type Verdict,
} from '@langbench/records';
import { locatePython } from '@langbench/sandbox';
import { batches, sendWhole } from './batches';
import { proveSound } from './controls';
import { Pool } from './pool';
import type { Setting } from './worker';

/** So few go in the controls' own batch, since a second start of the toolchain would double the wait. */
const MOST_WITH_CONTROLS = 4;
/** All their mutants must fit in one report. */
const MUTATED_AT_ONCE = 20;

interface VerifierOptions {
  limits: Limits;
  signal: AbortSignal;
  /** Where verdicts and probe readings are remembered. Without it, everything is run. */
  cache?: Shelf<unknown> | undefined;
  /** One new sandbox and process for each candidate: the yardstick that fast paths must match. */
  plain?: boolean | undefined;
}

/** Where candidates run: on which toolchain, and how well shut in. */
export interface Venue {
  toolchain: Toolchain;
  isolation: Isolation;
  /** In place of the verifier's own, for programs such as mutants, which are not counted as candidates. */
  limits?: Limits;
}

type Answer = Pick<Probe, 'accepted' | 'digest' | 'features'>;

function answerOf(reading: Reading): Answer {
  if ('codes' in reading) {
    const digest = blake3(canonicalJson({ codes: reading.codes.toSorted() }));
    return { accepted: false, features: [], digest };
  }
  const { tree, features = [] } = reading;
  return { accepted: true, features, digest: blake3(canonicalJson({ tree })) };
}

/** Whether a verdict says something of the candidate alone, and so may be remembered. */
export function isSettled({ class: verdictClass, detail }: Verdict): boolean {
  return (
    verdictClass !== 'infra_error' && !(verdictClass === 'timeout' && detail.includes('waited'))
  );
}

/** Runs candidates and probes on a pool of sandboxes, each distinct one once. */
export class Verifier {
  readonly #options: VerifierOptions;
  readonly #pool: Pool;
  readonly #harness = harness().digest;
  /** How many candidates were really run, as against found in the cache or repeated. */
  executed = 0;

  constructor(options: VerifierOptions) {
    this.#options = options;
    this.#pool = new Pool(options.signal);
  }

  async verify(venue: Venue, trials: readonly Trial[], advance?: Advance): Promise<Verdict[]> {
    const { cache, limits } = this.#options;
    const setting = await this.#setting(venue);
    const keys = this.#keysOf(setting, trials);

    const verdicts = new Map<string, Verdict>();
    const pending: (Trial & { key: string; copies: number })[] = [];
    for (const indices of groupsOf(keys.keys(), (index) => keys[index])) {
      const key = keys[indices[0]]!;
      const known = cache?.get(key) as Verdict | undefined;
      if (known) verdicts.set(key, known);
      else pending.push({ ...trials[indices[0]]!, key, copies: indices.length });
    }
    advance?.(keys.filter((key) => verdicts.has(key)).length);

    const styles = new Set(pending.map(({ oracle }) => oracle.style));
    const withControls =
      pending.length <= MOST_WITH_CONTROLS && styles.size === 1 && !setting.plain && !venue.limits;
    if (!withControls) {
      for (const style of styles) await proveSound(this.#pool, { ...setting, limits }, style);
    }
    const send = (batch: readonly Trial[]): Promise<Verdict[]> =>
      withControls
        ? proveSound(this.#pool, setting, batch[0]!.oracle.style, batch)
        : this.#pool.call('verify', { setting, batch });
    await Promise.all(
      this.#batches(venue, pending).map(async (batch) => {
        const results = await sendWhole(batch, send);
        const entries = batch.map(({ key }, index) => [key, results[index]!] as const);
        for (const [key, result] of entries) verdicts.set(key, result);
        cache?.put(entries.filter(([, result]) => isSettled(result)));
        if (!venue.limits) this.executed += batch.length;
        advance?.(batch.reduce((sum, { copies }) => sum + copies, 0));
      }),
    );
    return keys.map((key) => verdicts.get(key)!);
  }

  /** How the toolchain reads each source: whether it accepts it, and a digest of what it saw. */
  async read(venue: Venue, sources: readonly string[], advance?: Advance): Promise<Answer[]> {
    const { cache, signal } = this.#options;
    const keyOf = (source: string): string =>
      digestOf(['probe', this.#harness, venue.toolchain.digest, source]);
    const answers = new Map(
      sources.map((source) => [source, cache?.get(keyOf(source)) as Answer | undefined]),
    );
    const pending = [...answers.keys()].filter((source) => !answers.get(source));
    advance?.(sources.length - pending.length);
    const { title, batchSize } = languageOf(venue.toolchain.settings);
    const setting = await this.#setting(venue);
    await Promise.all(
      batches(pending, batchSize, this.#pool.size).map(async (batch) => {
        const readings = await this.#pool
          .call('read', { setting, batch })
          .catch((error: unknown) => {
            signal.throwIfAborted();
            throw new CheckFailure(
              `${title}'s toolchain could not read the probes: ${messageOf(error)}`,
            );
          });
        for (const [index, source] of batch.entries())
          answers.set(source, answerOf(readings[index]!));
        cache?.put(batch.map((source) => [keyOf(source), answers.get(source)]));
        advance?.(batch.length);
      }),
    );
    return sources.map((source) => answers.get(source)!);
  }

  /** The mutants of each valid program, in a language that can make them. */
  async mutate(venue: Venue, programs: readonly string[]): Promise<string[][]> {
    const setting = await this.#setting(venue);
    const mutants = batches(programs, MUTATED_AT_ONCE).map((batch) =>
      this.#pool.call('mutate', { setting, batch }),
    );
    return (await Promise.all(mutants)).flat();
  }

  /** What each program returns, unjudged and uncached. */
  async call(venue: Venue, programs: readonly Program[]): Promise<Outcome[]> {
    if (programs.length === 0) return [];
    const setting = await this.#setting(venue);
    await proveSound(this.#pool, setting, 'cases');
    const { batchSize } = languageOf(venue.toolchain.settings);
    const outcomes = batches(programs, batchSize, this.#pool.size).map((batch) =>
      sendWhole(batch, (some) => this.#pool.call('call', { setting, batch: some })),
    );
    return (await Promise.all(outcomes)).flat();
  }

  /** Fails unless the toolchain passes a known-good program and fails a known-bad one. */
  async prove(venue: Venue): Promise<void> {
    const style = languageOf(venue.toolchain.settings).call ? 'cases' : 'asserts';
    await proveSound(this.#pool, await this.#setting(venue), style);
  }

  async close(): Promise<void> {
    await this.#pool.close();
    this.#options.cache?.close();
  }

  async #setting(venue: Venue): Promise<Setting> {
    const { limits, plain = false } = this.#options;
    return { limits, ...venue, plain, python: await locatePython() };
  }

  /** A digest of all that decides each verdict. */
  #keysOf({ toolchain, isolation, limits }: Setting, trials: readonly Trial[]): string[] {
    const context = digestOf([this.#harness, toolchain.digest, isolation, limits]);
    const oracles = new Set(trials.map(({ oracle }) => oracle));
    const digests = new Map([...oracles].map((one) => [one, sha256(JSON.stringify(one))]));
    return trials.map(({ code, oracle }) =>
      sha256(JSON.stringify([context, digests.get(oracle), code])),
    );
  }

  /** A batch has one style of oracle. A problem's trials stay together, to share what it takes to prepare. */
  #batches<T extends Trial>({ toolchain }: Venue, trials: readonly T[]): T[][] {
    const most = this.#options.plain ? 1 : languageOf(toolchain.settings).batchSize;
    const byProblem = groupsOf(trials, ({ oracle }) => oracle).flat();
    return groupsOf(byProblem, ({ oracle }) => oracle.style).flatMap((group) =>
      batches(group, most, this.#pool.size),
    );
  }
}
