import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checked, readText, userConfigFolder, writeOnce } from '@langbench/files';
import { CheckFailure, generateSecretKey, Key, messageOf } from '@langbench/records';

export const KEY_VARIABLE = 'LANGBENCH_SIGNING_KEY';

/** In the user's configuration: outside git and every cache, where `git clean` cannot reach it. */
export function keyFile(): string {
  return join(userConfigFolder(), 'signing.key');
}

/** This machine's secret key, if it has one. */
export function findSigningKey(): string | undefined {
  const given = process.env[KEY_VARIABLE];
  const file = keyFile();
  if (given) return checked(Key, given.trim(), () => KEY_VARIABLE);
  if (!existsSync(file)) return undefined;
  if (process.platform !== 'win32' && statSync(file).mode & 0o077)
    throw new CheckFailure(`${file}: is open to other users. Run: chmod 600 ${file}`);
  return checked(Key, readText(file).trim(), keyFile);
}

/** It never replaces a key, not even one that another first run has just made. */
export function createSigningKey(): string {
  try {
    // Some people keep their configuration in git.
    writeOnce(join(userConfigFolder(), '.gitignore'), 'signing.key*\n');
    writeOnce(keyFile(), `${generateSecretKey()}\n`, 0o600);
  } catch (error) {
    throw new CheckFailure(`${messageOf(error)}. Mend that, or set ${KEY_VARIABLE}`);
  }
  return findSigningKey()!;
}
