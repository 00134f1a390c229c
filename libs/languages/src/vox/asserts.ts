/** Composes a candidate with tests in the style of humaneval-vox: a `main` full of `assert`s. */
import { edited, type Edit } from '../edits';
import { tokensOf } from './tokens';

/** What the tests' `main` is called once our own has taken its place. */
export const TESTS = 'langbench_tests';

const BINDERS = new Set(['fn', 'let', 'mut', 'as']);

function renamed(source: string, newName: (name: string) => string | undefined): string {
  const tokens = tokensOf(source);
  const edits = tokens.flatMap((token, index) => {
    const name = tokens[index - 1]?.text === '.' ? undefined : newName(token.text);
    return name ? [{ ...token, text: name }] : [];
  });
  return edited(source, edits);
}

/** A tests file is a copy of the reference and then `main`, which is all that we take. */
export function testsIn(file: string): string | undefined {
  const start = file.search(/^\w+ main\s*\(/m);
  return start < 0
    ? undefined
    : renamed(file.slice(start), (name) => (name === 'main' ? TESTS : undefined));
}

/** The names that a program binds outside any braces, where the tests would see them. */
export function topLevelNames(code: string): Set<string> {
  const tokens = tokensOf(code);
  const names = new Set<string>();
  let depth = 0;
  for (const [index, { text }] of tokens.entries()) {
    depth += Number(text === '{') - Number(text === '}');
    if (
      depth <= 0 &&
      /^[a-z_]/.test(text) &&
      !BINDERS.has(text) &&
      BINDERS.has(tokens[index - 1]?.text ?? '')
    )
      names.add(text);
  }
  return names;
}

/**
 * The candidate, with other names for whatever it defines that the tests use: `assert`, `len`,
 * `main`. It means what it meant before, and can no longer change what the tests mean.
 */
export function keptApart(code: string, tests: string, entryPoint: string): string {
  const theirs = new Set(['main', ...tokensOf(tests).map(({ text }) => text)]);
  const clashing = new Set(
    [...topLevelNames(code)].filter((name) => name !== entryPoint && theirs.has(name)),
  );
  return renamed(code, (name) => (clashing.has(name) ? `candidate_${name}` : undefined));
}

/** Every assertion now expects its condition to be false. */
function mutated(tests: string): string {
  const tokens = tokensOf(tests);
  const edits: Edit[] = [];
  /** For each open bracket, whether it holds an assertion's condition. */
  const open: boolean[] = [];
  for (const [index, token] of tokens.entries()) {
    const { text } = token;
    if (/^[([{]$/.test(text)) {
      open.push(tokens[index - 1]?.text === 'assert');
      if (open.at(-1)) edits.push({ ...token, text: '(false == (' });
    } else if (/^[)\]},]$/.test(text)) {
      if (open.pop()) edits.push({ ...token, text: `)${text}` });
      if (text === ',') open.push(false);
    }
  }
  return edited(tests, edits);
}

/** The differential control: a `main` that begins with the prologue, and then is the tests, mutated. */
export function controlOf(tests: string, prologue: string): string {
  return mutated(tests)
    .replace(TESTS, 'main')
    .replace('{', (brace) => brace + prologue);
}
