import { InputError, messageOf } from '@langbench/records';
import { parse } from 'smol-toml';
import type { z } from 'zod';
import { understood } from './checked';
import { readSource, shown } from './read';

export function readToml<T>(file: string, schema: z.ZodType<T>): T {
  const text = readSource(file);
  let value: unknown;
  try {
    value = parse(text);
  } catch (error) {
    throw new InputError(
      `${shown(file)}:${(error as { line?: number }).line ?? 1}: ${messageOf(error).split('\n')[0]}; mend the TOML here`,
    );
  }
  return understood(schema, value, () => shown(file));
}
