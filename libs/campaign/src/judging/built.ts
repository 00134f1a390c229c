/** The toolchain of the language under test, where the workspace builds it. */
import { readYaml, type Shelf } from '@langbench/files';
import {
  findToolchain,
  languageOf,
  PinMismatch,
  type LanguageSettings,
  type Toolchain,
} from '@langbench/languages';
import { InputError, isExpected, Preregistration } from '@langbench/records';
import type { Bench } from '../bench';

/**
 * A compiler that the workspace builds is never done without, nor replaced by one that happens to
 * be installed: either way, no change to its syntax would be seen.
 */
export async function findToolchainFor(
  { build, preregistration }: Bench,
  settings: LanguageSettings,
  digests?: Shelf<string>,
): Promise<Toolchain> {
  if (!build || readYaml(preregistration, Preregistration).language !== settings.name)
    return findToolchain(settings, digests);
  const { title, variable } = languageOf(settings);
  if (variable && !process.env[variable]) {
    throw new InputError(
      `${title} is the language under test, and ${variable} is not set. Set it to what ${build} builds, in the workspace's .env, and commit that for CI`,
    );
  }
  return findToolchain(settings, digests).catch((error: unknown) => {
    if (!isExpected(error) || error instanceof PinMismatch) throw error;
    throw new InputError(`${error.message}. It should be what \`nx run ${build}\` builds`);
  });
}
