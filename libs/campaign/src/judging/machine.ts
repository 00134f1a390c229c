/** What this machine offers a campaign: toolchains, a sandbox and caches. */
import { closing } from '@langbench/files';
import { findToolchain, PinMismatch, type Toolchain } from '@langbench/languages';
import { CheckFailure, type Isolation, type Monitor } from '@langbench/records';
import { Verifier } from '@langbench/verify';
import type { Bench } from '../bench';
import { openCache, withDigests } from '../cache';
import { outputs } from '../outputs';
import { assertUnchanged } from '../sources';

export function withVerifier<T>(
  bench: Bench,
  { signal }: Monitor,
  work: (verifier: Verifier) => Promise<T>,
): Promise<T> {
  const { limits } = outputs.preregistration.read(bench);
  return closing(new Verifier({ limits, signal, cache: openCache(bench, 'verdicts') }), work);
}

/** A replayed campaign does without a missing toolchain. One that calls a model does not. */
export function canDoWithout({ panel, models }: Bench, error: unknown): error is CheckFailure {
  const replayed = !panel && models.every(({ provider }) => provider === 'replay');
  return replayed && error instanceof CheckFailure && !(error instanceof PinMismatch);
}

/** The toolchains that `identity` found. */
export function toolchainsOf(bench: Bench): Promise<Toolchain[]> {
  const { digests: found } = outputs.toolchains.read(bench);
  return withDigests(bench, (digests) =>
    Promise.all(
      bench.languages
        .filter(({ name }) => name in found)
        .map(async (settings) => {
          const toolchain = await findToolchain(settings, digests);
          assertUnchanged(
            `The toolchain of ${settings.name}`,
            toolchain.digest,
            found[settings.name],
          );
          return toolchain;
        }),
    ),
  );
}

export function toolchainOf(
  language: string,
  toolchains: readonly Toolchain[],
): Toolchain | undefined {
  return toolchains.find(({ settings }) => settings.name === language);
}

/** The best there is. Only trusted code may settle for `limits`. */
export function bestIsolation(bench: Bench): Isolation {
  return outputs.toolchains.read(bench).sandbox ? 'bubblewrap' : 'limits';
}
