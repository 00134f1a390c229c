/** Checks of where a command will write, made before its work and not after. */
import { accessSync, constants, existsSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '@langbench/records';
import { causeOf } from './read';
import { isCsv } from './rows';

/** By the flag that names each. */
type Outputs = Record<string, string | undefined>;
/** By what a message calls each. */
type Inputs = Record<string, string | readonly string[] | undefined>;

/** The same for every name of one file. */
function identityOf(file: string): string {
  if (existsSync(file)) {
    const { dev, ino } = statSync(file, { bigint: true });
    return `${dev}:${ino}`;
  }
  const folder = dirname(file);
  return existsSync(folder) ? join(realpathSync.native(folder), basename(file)) : resolve(file);
}

/** Refuses an output that would replace an input or another output. */
export function assertApart(outputs: Outputs, inputs: Inputs): void {
  const taken = new Map(
    Object.entries(inputs).flatMap(([name, files = []]) =>
      [files].flat().map((file) => [identityOf(file), `the ${name}`] as const),
    ),
  );
  for (const [flag, file] of Object.entries(outputs)) {
    if (file === undefined) continue;
    const refuse = (cause: string): never => {
      throw new InputError(`--${flag} ${file}: ${cause}; name another file`);
    };
    const other = taken.get(identityOf(file));
    if (other) refuse(`would replace ${other}`);
    if (existsSync(file) && statSync(file).isDirectory()) refuse('is a folder');
    // A spreadsheet would cut the text at its commas, and run any piece that begins with `=`.
    if (isCsv(file)) refuse('would not hold CSV');
    taken.set(identityOf(file), `the file of --${flag}`);
  }
}

/** Also refuses one that cannot be written as the folders stand. */
export function assertWritable(outputs: Outputs, inputs: Inputs): void {
  assertApart(outputs, inputs);
  for (const [flag, file] of Object.entries(outputs)) {
    if (file === undefined) continue;
    if (!existsSync(dirname(file)))
      throw new InputError(`--${flag} ${file}: its folder does not exist; create it first`);
    try {
      accessSync(existsSync(file) ? file : dirname(file), constants.W_OK);
    } catch (error) {
      throw new InputError(`--${flag} ${file}: ${causeOf(error)}; name another file`);
    }
  }
}
