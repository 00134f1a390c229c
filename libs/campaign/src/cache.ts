import { join } from 'node:path';
import { closing, openShelf, type Shelf } from '@langbench/files';
import type { Bench } from './bench';

/** For what can always be computed again. */
export function openCache<T>({ state }: Bench, name: string): Shelf<T> {
  return openShelf<T>(join(state, 'cache', `${name}.db`));
}

/** Remembers the digests of large files by their metadata. */
export function withDigests<T>(
  bench: Bench,
  work: (digests: Shelf<string>) => Promise<T>,
): Promise<T> {
  return closing(openCache<string>(bench, 'digests'), work);
}
