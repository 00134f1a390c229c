/** Expected values, read from the tests' source so that the host can hold them. */
import { unescaped } from './strings';
import { reads, splitAtCommas, type Token } from './tokens';

export interface Literal {
  /** Whether the runtime's JSON for a value equals this one. */
  matches(actual: unknown): boolean;
  /** Source text of the same type, with every number, string and bool blanked. */
  blank: string;
}

const exactly = (value: unknown, blank: string): Literal => ({
  matches: (actual) => actual === value,
  blank,
});

function scalar(text: string): Literal | undefined {
  if (text === 'true' || text === 'false') return exactly(text === 'true', 'false');
  if (text === 'None') return exactly(null, text);
  if (/^".*"$/s.test(text)) return exactly(unescaped(text.slice(1, -1)), '""');
  if (/^-?\d+$/.test(text)) {
    return exactly(Number.isSafeInteger(Number(text)) ? Number(text) : String(BigInt(text)), '0');
  }
  if (!/^-?\d+(\.\d*)?(e[+-]?\d+)?$/i.test(text)) return undefined;
  const value = Number(text);
  return {
    matches: (actual) =>
      actual === value || (actual as { f32?: number } | null)?.f32 === Math.fround(value),
    blank: '0.0',
  };
}

function inOrder(items: readonly Literal[], blank: string): Literal {
  return {
    matches: (actual) =>
      Array.isArray(actual) &&
      actual.length === items.length &&
      items.every((item, index) => item.matches(actual[index])),
    blank,
  };
}

function inAnyOrder(items: readonly Literal[], blank: string): Literal {
  return {
    matches: (actual) =>
      Array.isArray(actual) &&
      actual.length === items.length &&
      items.every((item) => actual.some((one) => item.matches(one))),
    blank,
  };
}

function itemsIn(group: Token | undefined): Literal[] | undefined {
  const items = group?.inside && splitAtCommas(group.inside).map(literalOf);
  return items?.every((item) => item !== undefined) ? items : undefined;
}

/** Enough of a collection's items to give it its type, and not its length. */
const kindsOf = (items: readonly Literal[]): string =>
  [...new Set(items.map(({ blank }) => blank))].toSorted().join(', ');

const spelling = (tokens: readonly Token[]): string =>
  tokens.map(({ text, inside }) => (inside ? `${text}${spelling(inside)})` : text)).join('');

function map(entries: Token | undefined): Literal | undefined {
  const items = entries?.text === '[' ? itemsIn(entries) : undefined;
  const keys = entries?.inside?.flatMap(({ inside }) =>
    inside ? spelling(splitAtCommas(inside)[0] ?? []) : [],
  );
  // A repeated key overwrites another, which is left to Rust.
  if (!items || new Set(keys).size !== items.length) return undefined;
  return inAnyOrder(items, `HashMap::from([${kindsOf(items)}])`);
}

/** The value that the tokens spell, or undefined if it takes running them to know. */
export function literalOf(tokens: readonly Token[]): Literal | undefined {
  const last = tokens.at(-1);
  if (!last?.inside) {
    const isScalar = tokens.length === (reads(tokens, 0, '-') ? 2 : 1);
    return isScalar ? scalar(spelling(tokens)) : undefined;
  }
  const head = spelling(tokens.slice(0, -1)) + last.text;
  if (head === 'HashMap::from(') return last.inside.length === 1 ? map(last.inside[0]) : undefined;
  const items = itemsIn(last);
  if (!items) return undefined;
  const blanks = items.map(({ blank }) => blank).join(', ');
  if (head === 'vec![') return inOrder(items, `vec![${kindsOf(items)}]`);
  if (/^(Vec|HashMap)(::<[\w<>(),]*>)?::new\($/.test(head)) return inOrder([], `${head})`);
  if (head === 'Some(' || (head === '(' && items.length > 1)) {
    return inOrder(items, `${head}${blanks})`);
  }
  return head === 'String::from(' && items[0]
    ? { ...items[0], blank: `${head}${blanks})` }
    : undefined;
}
