import { fileDigest, type Shelf } from '@langbench/files';
import { CheckFailure, digestOf } from '@langbench/records';
import type { Installation } from './language';
import { languageOf } from './registry';
import type { LanguageSettings } from './settings';

/** A language's toolchain, found on this machine. Verdicts are cached under its digest. */
export interface Toolchain extends Installation {
  settings: LanguageSettings;
  /** SHA-256 of each of its `files`. */
  fileDigests: string[];
  digest: string;
}

export class PinMismatch extends CheckFailure {}

const fromFirstDigit = (text: string): string => text.replace(/^\D*(?=\d)/, '');

/** Whether the pin is the version's first number, or its leading parts. */
export function satisfiesPin(version: string, pin: string): boolean {
  const found = fromFirstDigit(version);
  const wanted = fromFirstDigit(pin);
  return found.startsWith(wanted) && !/^\d/.test(found.slice(wanted.length));
}

export async function findToolchain(
  settings: LanguageSettings,
  digests?: Shelf<string>,
): Promise<Toolchain> {
  const language = languageOf(settings);
  const installation = await language.locate();
  const { version, traits } = installation;
  const { version: pin, ...behaviour } = settings;
  if (pin && !satisfiesPin(version, pin)) {
    throw new PinMismatch(
      `infra_error: ${language.title} is pinned at ${pin}, and this machine has ${version}. Install that version, or change the pin`,
    );
  }
  const files = await Promise.all(installation.files.map((file) => fileDigest(file, digests)));
  return {
    ...installation,
    settings,
    fileDigests: files,
    digest: digestOf({ behaviour, version, files, traits }),
  };
}
