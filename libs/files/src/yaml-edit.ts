import { InputError } from '@langbench/records';
import type { Node, YAMLMap } from 'yaml';
import { readSource, shown } from './read';
import { foldedKey } from './spelling';
import { rewriteText } from './write';
import { nodeAt, yaml } from './yaml';

/** A key to set in the map at `path`. */
export interface YamlEntry {
  path: PropertyKey[];
  key: string;
  value: unknown;
}

/** On one line, with strings in single quotes unless they need an escape. */
export function flowYaml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(flowYaml).join(', ')}]`;
  if (typeof value === 'string' && !/\p{C}/u.test(value)) return `'${value.replaceAll("'", "''")}'`;
  return JSON.stringify(value);
}

function splice(text: string, map: YAMLMap, { key, value }: YamlEntry): [number, number, string] {
  const endOf = (node: unknown): number => text.slice(0, (node as Node).range![1]).trimEnd().length;
  const entry = `${key}: ${flowYaml(value)}`;
  const old = map.items.find((pair) => foldedKey(pair.key) === foldedKey(key));
  if (old) return [(old.key as Node).range![0], endOf(old.value ?? old.key), entry];

  const end = endOf(map.items.at(-1)!.value);
  if (map.flow) return [end, end, `, ${entry}`];
  const [start] = map.range!;
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start) - 1);
  const lineEnd = `${text}\n`.indexOf('\n', end);
  return [lineEnd, lineEnd, `\n${indent}${entry}`];
}

/** Changes the text in place. Printing the document again would lose the layout of the rest. */
export function setInYaml(file: string, entries: readonly YamlEntry[]): void {
  const { isMap, parseDocument } = yaml();
  const text = readSource(file);
  const document = parseDocument(text);
  const edited = entries
    .map((entry) => {
      const map = nodeAt(document.contents, entry.path);
      if (isMap(map)) return splice(text, map, entry);
      throw new InputError(`${shown(file)}: ${entry.path.join('.')}: is an alias; write it out`);
    })
    .toSorted(([a], [b]) => b - a)
    .reduce((whole, [start, end, piece]) => whole.slice(0, start) + piece + whole.slice(end), text);
  rewriteText(file, edited);
}
