/** The report's page loads this alone, as `@langbench/records/groups`, so it imports nothing. */

type Group<T> = [T, ...T[]];

/**
 * Items with equal keys, in the order in which each key first comes. A key that is a list is
 * compared by the text of its parts, and any other as a Map compares it.
 */
export function groupsOf<T>(items: Iterable<T>, keyOf: (item: T) => unknown): Group<T>[] {
  const groups = new Map<unknown, Group<T>>();
  for (const item of items) {
    const parts = keyOf(item);
    const key = Array.isArray(parts) ? parts.join('\n') : parts;
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return [...groups.values()];
}
