import { unescaped } from '../rust/strings';

const PUSHED = /\.push_str\(\s*"((?:[^"\\]|\\[^])*)"/g;

/** No command prints Vox's compact grammar: it is the strings that `compact_prompt.rs` pushes. */
export function documentationIn(file: string, source: string): string {
  if (!/\.rs$/i.test(file)) return source;
  return [...source.matchAll(PUSHED)].map(([, literal]) => unescaped(literal!)).join('');
}
