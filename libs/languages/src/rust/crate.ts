/** Lays candidates out as the files of one crate, and tells from a file's name whose it is. */
import { afterInnerAttributes, type Token } from './tokens';

export interface Source {
  code: string;
  /** A child module of the candidate. It has `pub fn run(&mut langbench::Inputs)`. */
  harness: string;
}

export interface Unit extends Source {
  id: number;
  tokens: Token[] | undefined;
}

const moduleOf = ({ id }: Unit): string => `langbench_${id}`;
export const codeFile = (unit: Unit): string => `${moduleOf(unit)}.rs`;
export const harnessFile = (unit: Unit): string => `${moduleOf(unit)}_harness.rs`;
export const isHarness = (file: string): boolean => file.endsWith('_harness.rs');

/** Where something happened, in words that are the same in any batch. */
export function placed(text: string, file = '', line = 0): string {
  const plain = text.replaceAll(/langbench_\d+::/g, '');
  return /^langbench_\d+\.rs$/.test(file) ? `line ${line}: ${plain}` : plain;
}

export const modules = (units: readonly Unit[]): string =>
  units.map((unit) => `mod ${moduleOf(unit)};\n`).join('');

/** The harness goes first, where no macro of the candidate's is in scope, and takes no line. */
function withHarness(unit: Unit): string {
  const at = afterInnerAttributes(unit.tokens ?? []);
  const declaration = `#[path = "${harnessFile(unit)}"] pub(crate) mod langbench_harness; `;
  return unit.code.slice(0, at) + declaration + unit.code.slice(at);
}

const RUNTIME = 'extern crate langbench;\n';

/** A lone candidate is the root of its crate, as it is under plain rustc. */
export function crateOf(units: readonly Unit[]): { root: string; files: Record<string, string> } {
  const files: Record<string, string> = {};
  for (const unit of units) {
    files[codeFile(unit)] = withHarness(unit);
    files[harnessFile(unit)] = `${unit.harness}\n${RUNTIME}`;
  }
  const lone = units.length === 1 ? units[0] : undefined;
  const root = lone ? codeFile(lone) : 'root.rs';
  if (lone) {
    files[harnessFile(lone)] += 'langbench::main!(run);';
  } else {
    const entries = units.map((unit) => `${moduleOf(unit)}::langbench_harness::run`);
    files[root] = `${RUNTIME}${modules(units)}langbench::main!(${entries.join(', ')});`;
  }
  return { root, files: { ...files, [root]: `#![no_main] ${files[root]}` } };
}
