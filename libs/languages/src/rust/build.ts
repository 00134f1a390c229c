/** Turns many candidates into few binaries, giving each the verdict that it would get alone. */
import { readFileSync } from 'node:fs';
import { driverFile } from '@langbench/files';
import type { Verdict } from '@langbench/records';
import type { Shell } from '../language';
import { codeFile, crateOf, modules, type Source, type Unit } from './crate';
import { errorsIn, rustc, type Edition } from './rustc';
import { canShare } from './sharing';
import { siftEach, type Phase } from './sift';
import { tokenTrees } from './tokens';

/** A binary, and the argument that makes it run one candidate. */
export interface Built {
  binary: Buffer;
  entry: number;
}

/** One company of those that may share a call, and one for each of the others. */
function companiesOf(units: readonly Unit[], mayShare: (unit: Unit) => boolean): Unit[][] {
  const shared = new Set(units.filter(mayShare));
  return [[...shared], ...units.filter((unit) => !shared.has(unit)).map((unit) => [unit])];
}

/** rustc parses a module that is configured out and does no more, so every error is the parser's. */
function parsing(shell: Shell, edition: Edition): Phase {
  return {
    failure: 'parse_error',
    compile(units) {
      const sources = units.map((unit) => [codeFile(unit), `#![cfg(any())] ${unit.code}`]);
      const files = { ...Object.fromEntries(sources), 'root.rs': modules(units) };
      return rustc(shell, edition, ['root.rs', '--crate-type=lib', '--emit=dep-info'], { files });
    },
  };
}

const LIBRARY = 'liblangbench.rlib';
/** None of these changes what a program means. */
const CHEAP = ['-Ccodegen-units=1', '-Cembed-bitcode=no', '-Cstrip=symbols'];
const libraries = new Map<string, Buffer>();

async function runtimeLibrary(shell: Shell): Promise<Buffer> {
  if (!libraries.has(shell.executable)) {
    const result = await rustc(shell, '2021', ['langbench.rs', '--crate-type=rlib', ...CHEAP], {
      files: { 'langbench.rs': readFileSync(driverFile('rust_runtime.rs')) },
      collect: [LIBRARY],
    });
    if (result.code !== 0) {
      throw new Error(`rustc failed: ${errorsIn(result)[0]?.message ?? result.stderr.trim()}`);
    }
    libraries.set(shell.executable, result.collected[0]!);
  }
  return libraries.get(shell.executable)!;
}

function linking(shell: Shell, edition: Edition, library: Buffer): Phase {
  const args = ['--crate-name=program', '--crate-type=bin', `--extern=langbench=${LIBRARY}`];
  return {
    failure: 'check_error',
    compile(units) {
      const { root, files } = crateOf(units);
      return rustc(shell, edition, [root, ...args, ...CHEAP], {
        files: { ...files, [LIBRARY]: library },
        collect: ['program'],
      });
    },
  };
}

/** rustc skips these at the start of a file, which is not where they will be. */
const PREAMBLE = /^\uFEFF?(?:#!\/.*)?/;

export async function build(
  sources: readonly Source[],
  edition: Edition,
  shell: Shell,
): Promise<(Built | Verdict)[]> {
  const units = sources.map(({ code: whole, harness }, id): Unit => {
    const code = whole.replace(PREAMBLE, '');
    return { id, code, harness, tokens: tokenTrees(code) };
  });
  const library = await runtimeLibrary(shell);
  // An open bracket or string ends the whole compilation.
  const parsed = await siftEach(
    companiesOf(units, ({ tokens }) => tokens !== undefined),
    parsing(shell, edition),
  );
  const linked = await siftEach(
    companiesOf(
      parsed.accepted.flatMap((group) => group.units),
      ({ tokens }) => tokens !== undefined && canShare(tokens),
    ),
    linking(shell, edition, library),
  );

  const results = new Map<Unit, Built | Verdict>([...parsed.rejected, ...linked.rejected]);
  for (const { units: members, result } of linked.accepted) {
    for (const [entry, unit] of members.entries()) {
      results.set(unit, { binary: result.collected[0]!, entry });
    }
  }
  return units.map((unit) => results.get(unit)!);
}
