import { existsSync } from 'node:fs';
import { fileNamed, readToml } from '@langbench/files';
import { Provenance } from '@langbench/records';

export const SOURCES = 'SOURCES.toml';

/** Where the problems in a folder came from, if its `SOURCES.toml` says. */
export function provenanceOf(folder: string): Provenance | undefined {
  const file = fileNamed(folder, SOURCES);
  return existsSync(file) ? readToml(file, Provenance) : undefined;
}
