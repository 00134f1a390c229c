/** Takes out the code that only shows the function off. */
import type { Dialect } from './dialect';
import { byName, defines, reached, type Item } from './items';

const someIn = (names: Iterable<string>, set: ReadonlySet<string>): boolean =>
  [...names].some((name) => set.has(name));

/** Entry points, tests, example calls, prints, and whatever uses their results. */
function demosAmong(spare: readonly Item[], name: string, dialect: Dialect): Set<Item> {
  const demos = new Set<Item>();
  const results = new Set<string>();
  const callers = new Set([name, 'main']);
  const isDemo = ({ kind, code, names, calls, uses }: Item): boolean => {
    const reports = dialect.reporting?.test(code) ?? false;
    if (dialect.demo?.test(code)) return true;
    if (kind === 'definition') return names[0] === 'main' || (reports && someIn(calls, callers));
    // A warning that an import has failed is part of the import.
    if (/\bimport\b/.test(code) || names.includes('main')) return false;
    return reports || someIn(calls, callers) || someIn(uses, results);
  };
  for (const item of spare) {
    if (isDemo(item)) {
      demos.add(item);
      for (const result of item.names) results.add(result);
    } else if (item.kind === 'definition' && someIn(item.calls, callers)) {
      for (const caller of item.names) callers.add(caller);
    }
  }
  return demos;
}

export function withoutDemos(items: readonly Item[], name: string, dialect: Dialect): Item[] {
  const providers = byName(
    items.filter(({ kind, calls }) => kind !== 'statement' || !calls.has(name)),
  );
  const own = items.filter((item) => defines(item, name));
  const needed = reached(own, providers);
  // Only the function's own need saves a `main`: a package clause, say, does not.
  providers.delete('main');
  // Whatever rebinds `assert` or `print` stays, to be judged.
  const rebinds = ({ kind, names }: Item): boolean =>
    kind !== 'import' && names.some((one) => dialect.reporting?.test(`${one}(`));
  const spare = items.filter((item) => !needed.has(item) && !rebinds(item));

  const demos = demosAmong(spare, name, dialect);
  const served = reached(demos, providers);
  const doomed = new Set(
    spare.filter((item) => demos.has(item) || (served.has(item) && item.kind !== 'definition')),
  );
  const kept = reached(
    items.filter((item) => !doomed.has(item)),
    providers,
  );
  return items.filter((item) => kept.has(item));
}
