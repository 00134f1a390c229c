import type { Dialect } from './extraction/dialect';
import { INTERPOLATION, itemsIn } from './extraction/items';

/** A program without its comments and layout, and with its own names numbered as they appear. */
interface Skeleton {
  exact: string;
  /** The same, without the values of its numbers and strings. */
  template: string;
}

/** A member keeps its dot, and so is never taken for a variable of the same name. */
const lexerOf = ({ comment, string }: Dialect): RegExp =>
  new RegExp(
    String.raw`(?<comment>${comment.source})|(?<constant>${string.source}|\d[\d_]*(?:\.\d+)?)|\n(?<margin>[ \t]*)|\.\.+|\.?[\w$]+|\S`,
    'g',
  );

function numbering(prefix: string, names: readonly string[]): (name: string) => string | undefined {
  const own = new Set(names);
  const numbers = new Map<string, string>();
  return (name) => {
    if (own.has(name) && !numbers.has(name)) numbers.set(name, `${prefix}${numbers.size}`);
    return numbers.get(name);
  };
}

/** Where indentation is syntax, each line begins with a token for how deep it stands. */
function* tokensOf(code: string, dialect: Dialect): Generator<{ text: string; constant: boolean }> {
  let brackets = 0;
  let margins = [0];
  let margin: number | undefined;
  for (const { 0: text, groups } of code.matchAll(lexerOf(dialect))) {
    if (groups!['comment']) continue;
    if (groups!['margin'] !== undefined) {
      if (!dialect.braces && brackets === 0) margin = groups!['margin'].length;
      continue;
    }
    if (margin !== undefined) {
      margins = [...margins.filter((outer) => outer < margin!), margin];
      if (margin > 0) yield { text: `\n${margins.length}`, constant: false };
      margin = undefined;
    }
    brackets += Number('([{'.includes(text)) - Number(')]}'.includes(text));
    yield { text, constant: groups!['constant'] !== undefined };
  }
}

export function skeletonOf(code: string, dialect: Dialect): Skeleton {
  const items = itemsIn(code, dialect);
  const defined = items.flatMap(({ kind, names }) => (kind === 'import' ? [] : names));
  const global = numbering('@', defined);
  const tokens = items.flatMap((item) => {
    const local = numbering('%', item.locals);
    const renamed = (name: string): string => local(name) ?? global(name) ?? name;
    return [...tokensOf(item.text, dialect)].map(({ text, constant }): Skeleton => {
      if (!constant) return { exact: renamed(text), template: renamed(text) };
      const exact = text
        .replaceAll(/^'|'$/g, '"')
        .replaceAll(INTERPOLATION, (inside) => inside.replaceAll(/\w+/g, renamed));
      return { exact, template: /^\d/.test(text) ? '0' : '""' };
    });
  });
  const joined = (form: keyof Skeleton): string => tokens.map((token) => token[form]).join(' ');
  return { exact: joined('exact'), template: joined('template') };
}
