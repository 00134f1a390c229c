import { secretIn } from '@langbench/files';
import { InputError } from '@langbench/records';
import type { LiveModel } from './model';

export function keyOf({ id, apiKeyEnv }: LiveModel): string | undefined {
  if (!apiKeyEnv) return undefined;
  // A key that was pasted in place of the variable's name must not be repeated.
  const name = /^[A-Z_]+$/.test(apiKeyEnv) ? apiKeyEnv : 'that apiKeyEnv names';
  const key = secretIn(apiKeyEnv, `model ${id}: the environment variable ${name}`);
  if (key) return key;
  throw new InputError(`model ${id}: set its key in the environment variable ${name}`);
}
