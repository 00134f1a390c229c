/** Makes a whole program of the answer, with what it needs and without its demos. */
import { withoutDemos } from './demos';
import type { Dialect, Target } from './dialect';
import { byName, defines, itemsIn, reached, textOf, type Item } from './items';

const namesIn = (items: readonly Item[]): Set<string> =>
  new Set(items.flatMap(({ names }) => names));

/** The stub's imports and helpers, and then the function's own lines. */
export function partsOf(
  { name, stub }: Target,
  dialect: Dialect,
): { preamble: Item[]; opening: string } {
  const items = itemsIn(stub, dialect);
  const at = Math.max(
    0,
    items.findLastIndex((item) => defines(item, name)),
  );
  return { preamble: items.slice(0, at), opening: textOf(items.slice(at)) };
}

/** What other blocks define and the answer uses, each name from the last block that has it. */
function helpersFor(answer: readonly Item[], others: readonly Item[][], name: string): Item[] {
  const usable = others.map((items) =>
    items.filter(({ kind, calls }) => kind === 'definition' || !calls.has(name)),
  );
  const providers = new Map(usable.flatMap((items) => [...byName(items)]));
  const own = namesIn(answer);
  for (const one of own) providers.delete(one);
  // A trait or a star import is used without being named.
  const imports = others.findLast((items) => items.every(({ kind }) => kind === 'import')) ?? [];
  const unnamed = imports.filter(({ names }) => !names.some((one) => own.has(one)));
  const wanted = reached([...answer, ...unnamed], providers);
  return usable.flat().filter((item) => wanted.has(item));
}

/** An item with no name, such as a package clause, is replaced by any that begins as it does. */
function lostFrom(preamble: readonly Item[], present: readonly Item[]): Item[] {
  const names = namesIn(present);
  const opening = ({ code }: Item): string | undefined => /^\w*/.exec(code)?.[0];
  const openings = new Set(present.map(opening));
  return preamble.filter((item) =>
    item.kind === 'statement' && item.names.length === 0
      ? !openings.has(opening(item))
      : item.names.length === 0 || !item.names.every((name) => names.has(name)),
  );
}

function standardImportsFor(items: readonly Item[], dialect: Dialect): string[] {
  const names = namesIn(items);
  const used = new Set(items.flatMap(({ uses }) => [...uses]));
  return [...used].flatMap(
    (name) => (!names.has(name) && dialect.standardImports?.get(name)) || [],
  );
}

export function programOf(
  answer: readonly Item[],
  others: readonly Item[][],
  target: Target,
  dialect: Dialect,
): { code: string; mended: string[] } {
  const kept = withoutDemos(answer, target.name, dialect);
  const helpers = helpersFor(kept, others, target.name);
  const lost = lostFrom(partsOf(target, dialect).preamble, [...helpers, ...kept]);
  const imports = standardImportsFor([...lost, ...helpers, ...kept], dialect);

  const added = [...imports, ...[...lost, ...helpers].map(({ text }) => text)]
    .map((text) => (text.endsWith('\n') ? text : `${text}\n`))
    .join('');
  const code = textOf(kept);
  const header = dialect.header && [...code.matchAll(dialect.header)].at(-1);
  const at = header ? header.index + header[0].length : 0;
  const changes = {
    demo: answer.length - kept.length,
    helpers: helpers.length,
    stub: lost.length,
    imports: imports.length,
  };
  return {
    code: code.slice(0, at) + added + code.slice(at),
    mended: Object.entries(changes).flatMap(([label, count]) => (count > 0 ? [label] : [])),
  };
}
