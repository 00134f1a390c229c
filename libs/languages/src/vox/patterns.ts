/**
 * Matches patterns against a program's tokens; docs/syntax-tier.md gives the notation. All the ways
 * to match advance together and equal ones merge, so no program makes the search exponential.
 */
import { levelsOf, outlineOf, patternOf, type Brackets, type Item } from './outline';

/** The token that each `$name` has stood for so far. */
type Names = Readonly<Record<string, string>>;

/** One way to have matched the start of a pattern. */
interface Cursor {
  at: number;
  names: Names;
}

const distinct = <T>(values: T[]): T[] =>
  values.length < 2
    ? values
    : [...new Map(values.map((value) => [JSON.stringify(value), value])).values()];

const opens = (item: Item | undefined, open: string): item is Brackets =>
  typeof item === 'object' && item.open === open;

function split(items: readonly Item[], separator: string): Item[][] {
  const parts: Item[][] = [[]];
  for (const item of items) {
    if (item === separator) parts.push([]);
    else parts.at(-1)!.push(item);
  }
  return parts;
}

function matchToken(wanted: string, token: string, names: Names): Names[] {
  if (wanted.startsWith('$/')) return new RegExp(wanted.slice(2, -1)).test(token) ? [names] : [];
  if (wanted === '$_') return [names];
  if (wanted.startsWith('$') && !(wanted in names)) return [{ ...names, [wanted]: token }];
  return token === (wanted.startsWith('$') ? names[wanted] : wanted) ? [names] : [];
}

function matchInside(wanted: Item[], items: Item[], names: Names): Names[] {
  if (!wanted.includes(';')) {
    const ends = advance(wanted, items, [{ at: 0, names }]);
    return ends.filter(({ at }) => at === items.length).map((end) => end.names);
  }
  const levels = levelsOf(items);
  return split(wanted, ';')
    .filter((part) => part.length > 0)
    .reduce(
      (ways, part) =>
        distinct(ways.flatMap((way) => levels.flatMap((level) => search(part, level, way)))),
      [names],
    );
}

function matchItem(wanted: Item, item: Item | undefined, names: Names): Names[] {
  if (typeof wanted === 'string')
    return typeof item === 'string' ? matchToken(wanted, item, names) : [];
  return opens(item, wanted.open) ? matchInside(wanted.items, item.items, names) : [];
}

/** Here, and after each decorator or `uses` clause that follows: a pattern need not name them. */
function pastAnnotations(items: readonly Item[], from: number): number[] {
  const places = [from];
  for (const at of places) {
    const item = items[at];
    if (typeof item === 'string' && item.startsWith('@'))
      places.push(at + (opens(items[at + 1], '(') ? 2 : 1));
    if (item === 'uses')
      places.push(items.findIndex((next, end) => end > at && (next === 'to' || opens(next, '{'))));
  }
  return places;
}

/** Where `...` may end. Before a block it stops at the first, so `fn f ... {}` is f's own body. */
function skipped(items: readonly Item[], cursors: Cursor[], beforeBlock: boolean): Cursor[] {
  const passed = new Map<string, Set<number>>();
  return cursors.flatMap(({ at, names }) => {
    const key = JSON.stringify(names);
    const seen = passed.get(key) ?? new Set();
    passed.set(key, seen);
    const ends: Cursor[] = [];
    // From where another with the same names has been, there is nothing new to find.
    for (let end = at; end <= items.length && !seen.has(end); end += 1) {
      seen.add(end);
      if (!beforeBlock) ends.push({ at: end, names });
      else if (opens(items[end], '{')) return [{ at: end, names }];
    }
    return ends;
  });
}

function advance(pattern: readonly Item[], items: readonly Item[], start: Cursor[]): Cursor[] {
  const step = (cursors: Cursor[], wanted: Item, index: number): Cursor[] => {
    if (wanted === '...') return skipped(items, cursors, opens(pattern[index + 1], '{'));
    if (opens(wanted, '$('))
      return split(wanted.items, '|').flatMap((choice) => advance(choice, items, cursors));
    return cursors.flatMap((cursor) =>
      pastAnnotations(items, cursor.at).flatMap((at) =>
        matchItem(wanted, items[at], cursor.names).map((names) => ({ at: at + 1, names })),
      ),
    );
  };
  return pattern.reduce((cursors, wanted, index) => distinct(step(cursors, wanted, index)), start);
}

function search(pattern: readonly Item[], items: readonly Item[], names: Names): Names[] {
  const starts = items.map((_, at) => ({ at, names }));
  return advance(pattern, items, starts).map((end) => end.names);
}

/** False where a token that the pattern spells out is nowhere in the program. Most searches end here. */
function mayOccur(pattern: readonly Item[], tokens: ReadonlySet<Item>): boolean {
  return pattern.every((wanted) => {
    if (typeof wanted === 'string') return tokens.has(wanted) || /^(\$|\.{3}$|;$)/.test(wanted);
    const choices = wanted.open === '$(' ? split(wanted.items, '|') : [wanted.items];
    return choices.some((choice) => mayOccur(choice, tokens));
  });
}

/** The same few patterns are tried on every program. */
const parsed = new Map<string, Item[]>();

/** A test of whether a pattern occurs at the program's top level. */
export function matcherFor(source: string): (pattern: string) => boolean {
  const items = outlineOf(source);
  const tokens = new Set(levelsOf(items).flat());
  return (text) => {
    const pattern = parsed.get(text) ?? patternOf(text);
    parsed.set(text, pattern);
    return mayOccur(pattern, tokens) && search(pattern, items, {}).length > 0;
  };
}
