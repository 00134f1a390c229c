/** Splits code into top-level items. It need not be valid, and no character is lost. */
import { PARAMETER, type Dialect } from './dialect';

export interface Item {
  kind: 'import' | 'definition' | 'binding' | 'statement';
  /** As written, with the comments above it. */
  text: string;
  /** Masked and trimmed. */
  code: string;
  /** What it introduces or, for a statement, which of the top-level bindings it changes. */
  names: string[];
  /** What a definition binds for its own use. */
  locals: string[];
  /** The names that it takes from outside itself. */
  uses: Set<string>;
  calls: Set<string>;
}

/** Three backticks are Markdown's, even where one would open a string. */
export const lexerOf = ({ comment, string }: Dialect, other = '(?!)'): RegExp =>
  new RegExp(
    `(?<comment>${comment.source})|(?<other>${other})|\`{3,}|(?<string>${string.source})`,
    'gm',
  );

/** The code at the same length, with comments as spaces and strings as quotes, line breaks too. */
export function masked(code: string, dialect: Dialect): string {
  return code.replace(lexerOf(dialect), (token: string, comment?: string) =>
    token.startsWith('```') ? token : (comment ? ' ' : '"').repeat(token.length),
  );
}

const CONTINUES = /^(?:[{}).\]?:|&=>-]|(?:else|elif|except|catch|finally|where)\b)/;
const WORD = /(?<![\w$])[A-Za-z_$][\w$]*/g;
/** A name that is not a member's, and the bracket if it is called. */
const REFERENCE = /(?<![\w$]|[^.]\.)([A-Za-z_$][\w$]*)( ?\()?/g;
const CHANGED = /(?<![\w.])(\w+)(?:\[[^[\]\n]*\])* ?(?:\.\w+[ (]|[-+*/|]?=(?!=))/g;
export const INTERPOLATION = /\{[^{}]*\}/g;

const wordsIn = (text: string): string[] => text.match(WORD) ?? [];
const captured = (match: RegExpMatchArray): string[] => wordsIn(match.slice(1).join(' '));
const allCaptured = (code: string, pattern: RegExp | undefined): string[] =>
  pattern ? [...code.matchAll(pattern)].flatMap(captured) : [];

/** Where each item begins: on the line after the last one's end, or straight after it. */
function startsIn(code: string, dialect: Dialect): number[] {
  const starts = [0];
  let depth = 0;
  let end = 0;
  let last = '';
  for (const { 0: token, index } of code.matchAll(/\w+|"+|\S/g)) {
    if (depth === 0 && last) {
      const gap = code.slice(end, index);
      const ahead = code.slice(index, index + 80);
      const lineEnd = gap.indexOf('\n') + 1;
      const closed = last === ';' || (last === '}' && (lineEnd || dialect.definition.test(ahead)));
      const flush = gap.endsWith('\n') && !'=,\\'.includes(last);
      if ((flush || (dialect.braces && closed)) && !CONTINUES.test(ahead))
        starts.push(end + lineEnd);
    }
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    end = index + token.length;
    last = token;
  }
  return starts;
}

/** What the first pair of round brackets holds, with the brackets. */
function parametersIn(code: string): string {
  let depth = 0;
  for (const { 0: bracket, index } of code.matchAll(/[()]/g)) {
    depth += bracket === '(' ? 1 : -1;
    if (depth === 0) return code.slice(code.indexOf('('), index + 1);
  }
  return '';
}

function itemOf(text: string, mask: string, head: string, dialect: Dialect): Item {
  const code = mask.trim();
  const kind =
    (['import', 'definition', 'binding'] as const).find((one) => dialect[one].test(head)) ??
    'statement';
  const names =
    kind === 'statement' ? allCaptured(code, CHANGED) : captured(head.match(dialect[kind])!);

  const interpolated = [...mask.matchAll(/"+/g)].flatMap(
    ({ 0: { length }, index }) => text.slice(index, index + length).match(INTERPOLATION) ?? [],
  );
  const references = [...[code, ...interpolated].join(' ').matchAll(REFERENCE)];
  const uses = new Set(kind === 'import' ? [] : references.map(([, name]) => name!));
  const locals: string[] = [];
  if (kind === 'definition') {
    for (const name of [
      ...allCaptured(code, dialect.local),
      ...allCaptured(parametersIn(head), PARAMETER),
    ]) {
      locals.push(name);
      uses.delete(name);
    }
    for (const name of allCaptured(code, dialect.nonlocal)) uses.add(name);
  }
  const calls = new Set(references.flatMap(([, name, call]) => (call ? [name!] : [])));
  return { kind, text, code, names, locals, uses, calls };
}

export function itemsIn(text: string, dialect: Dialect): Item[] {
  const mask = masked(text, dialect);
  const starts = startsIn(mask, dialect);
  const items: Item[] = [];
  let from = 0;
  for (const [index, start] of starts.entries()) {
    const end = starts[index + 1] ?? text.length;
    const piece = mask.slice(start, end).trim();
    const head = dialect.attribute ? piece.replace(dialect.attribute, '') : piece;
    if (!head && end < text.length) continue;
    items.push(itemOf(text.slice(from, end), mask.slice(from, end), head, dialect));
    from = end;
  }
  const bound = new Set(items.flatMap(({ kind, names }) => (kind === 'binding' ? names : [])));
  for (const item of items)
    if (item.kind === 'statement') item.names = item.names.filter((name) => bound.has(name));
  return items;
}

export const textOf = (items: readonly Item[]): string => items.map(({ text }) => text).join('');

export const defines = ({ kind, names }: Item, name: string): boolean =>
  (kind === 'definition' || kind === 'binding') && names.includes(name);

export function byName(items: readonly Item[]): Map<string, Item[]> {
  const providers = new Map<string, Item[]>();
  for (const item of items)
    for (const name of item.names) {
      if (!providers.has(name)) providers.set(name, []);
      providers.get(name)!.push(item);
    }
  return providers;
}

/** The roots, and whatever provides a name that they use, however indirectly. */
export function reached(roots: Iterable<Item>, providers: ReadonlyMap<string, Item[]>): Set<Item> {
  const found = new Set(roots);
  const seen = new Set<string>();
  for (const { uses } of found)
    for (const name of uses) {
      if (!seen.has(name)) for (const item of providers.get(name) ?? []) found.add(item);
      seen.add(name);
    }
  return found;
}
