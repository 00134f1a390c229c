import { InputError } from '@langbench/records';

/**
 * The key or token in an environment variable, if it is set. One that could not go in a header is
 * refused here, since `fetch` would quote it. `name` is what a message may call the variable.
 */
export function secretIn(variable: string, name = variable): string | undefined {
  const secret = process.env[variable]?.trim();
  if (!secret) return undefined;
  if (/^[ -~]+$/.test(secret)) return secret;
  throw new InputError(`${name}: holds a line break or a character that no key has; set it again`);
}

/** The text without the user, password and query of any URL that it quotes. */
export function withoutCredentials(text: string): string {
  return text.replaceAll(/(?<=:\/\/)[^\s/]*@/g, '').replaceAll(/(?<=:\/\/[^\s?]*)\?[^\s'"]*/g, '');
}
