import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '@langbench/records';
import { loadBench, type Bench } from '../bench';

const DEEPEST = 2;

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).filter((name) => !/^(\.|node_modules$)/.test(name));
  } catch {
    // It is a file, or not ours to read.
    return [];
  }
}

/** Each `bench.yaml` at the least depth that has one. */
export function benchesHere(folders = ['.'], depth = 0): string[] {
  const paths = folders.flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  const found = paths.filter((path) => /(^|[/\\])bench\.yaml$/.test(path));
  return found.length > 0 || depth === DEEPEST ? found : benchesHere(paths, depth + 1);
}

/** The file that `--config` names, or else the only bench.yaml in this folder or just below it. */
export function findConfig(config: string | undefined): string {
  const found = config ? [config] : benchesHere();
  if (found.length === 1) return found[0]!;
  const fault =
    found.length === 0 ? 'There is no bench.yaml here' : `There are ${found.join(' and ')}`;
  throw new InputError(`${fault}. Name one with --config`);
}

export function findBench(config: string | undefined): Bench {
  return loadBench(findConfig(config));
}

/** For a command that can do without one. */
export function benchIfAny(config: string | undefined): Bench | undefined {
  return config || benchesHere().length === 1 ? findBench(config) : undefined;
}
