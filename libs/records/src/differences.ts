import { canonicalJson } from './digest';

const isTable = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The paths, such as `sampling.n`, at which two values differ. */
export function fieldsThatDiffer(a: unknown, b: unknown, path: string[] = []): string[] {
  if (!isTable(a) || !isTable(b))
    return canonicalJson(a) === canonicalJson(b) ? [] : [path.join('.')];
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])].toSorted();
  return keys.flatMap((key) => fieldsThatDiffer(a[key], b[key], [...path, key]));
}
