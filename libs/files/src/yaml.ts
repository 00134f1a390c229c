import { createRequire } from 'node:module';
import { InputError, messageOf, sha256 } from '@langbench/records';
import type * as Yaml from 'yaml';
import type { z } from 'zod';
import { understood } from './checked';
import { DEEPEST, MOST_ALIASES, TOO_DEEP } from './limits';
import { readSource, shown } from './read';
import type { Shelf } from './shelf';
import { foldedKey } from './spelling';

const require = createRequire(import.meta.url);

/** Parsed documents by the digest of their text. Parsing is most of the cost of reading a corpus. */
export type YamlMemory = Pick<Shelf<unknown>, 'get' | 'put'>;

export interface YamlFile<T> {
  value: T;
  /** `file:line` of whatever is at a path, or of the nearest thing around it. */
  placeOf(path: PropertyKey[]): string;
}

/** Loaded on first use: the verification workers and `evaluate` read no YAML. */
export const yaml = (): typeof Yaml => require('yaml');

const TOO_MANY_ALIASES = `its aliases make over ${MOST_ALIASES} copies; use fewer`;

/** The next step, after the parser's own words or in place of them. */
const FAULTS: Partial<Record<Yaml.ErrorCode, (message: string) => string>> = {
  BAD_DQ_ESCAPE: (message) => `${message}; put a path with backslashes in single quotes`,
  BLOCK_AS_IMPLICIT_KEY: () => 'is indented wrongly, or holds ": " and needs quotes',
  MULTILINE_IMPLICIT_KEY: () => 'needs a key, a colon and then a plain space',
  MULTIPLE_DOCS: () => 'begins a second document; remove the ---',
  RESOURCE_EXHAUSTION: () => TOO_DEEP,
  TAB_AS_INDENT: () => 'is indented with a tab, which YAML forbids; use spaces',
  TAG_RESOLVE_FAILED: (message) => `${message}; put text that begins with ! in quotes`,
};

/** What is at a path, however the file spells its keys. */
export function nodeAt(node: unknown, [step, ...rest]: readonly PropertyKey[]): unknown {
  const { isMap, isSeq } = yaml();
  if (step === undefined) return node;
  if (isSeq(node)) return nodeAt(node.items[Number(step)], rest);
  if (!isMap(node)) return undefined;
  const pair = node.items.find(({ key }) => foldedKey(key) === foldedKey(step));
  return nodeAt(node.get(step, true) ?? pair?.value, rest);
}

type Refuse = (offset: number | undefined, cause: string) => never;

/** The parser would compare every key with every other, and search all the file for each alias. */
function valueOf(document: Yaml.Document, refuse: Refuse): unknown {
  let aliases = 0;
  const { isAlias, isMap, visit } = yaml();
  visit(document, (_, node, around) => {
    const { range } = (node ?? {}) as Yaml.Node;
    // Each level of a map is a map and a pair.
    if (around.length > 2 * DEEPEST + 1) refuse(range?.[0], TOO_DEEP);
    if (isAlias(node) && ++aliases > MOST_ALIASES) refuse(range?.[0], TOO_MANY_ALIASES);
    if (!isMap(node)) return;
    const seen = new Set<string>();
    for (const key of node.items.map((pair) => pair.key as Yaml.Node))
      if (seen.has(String(key)) || !seen.add(String(key)))
        refuse(key.range?.[0], `has "${key}" twice, and keys must be unique; keep one`);
  });
  try {
    return document.toJS({ maxAliasCount: MOST_ALIASES + 1 });
  } catch (error) {
    const message = messageOf(error);
    refuse(0, message.includes('alias count') ? TOO_MANY_ALIASES : `${message}; mend the alias`);
  }
}

/** Unchecked. `name` is the file's, for messages. */
export function parseYaml(text: string, name: string): YamlFile<unknown> {
  const { isNode, LineCounter, parseDocument } = yaml();
  const lineCounter = new LineCounter();
  const options = { lineCounter, prettyErrors: false, merge: true, uniqueKeys: false };
  const document = parseDocument(text, options);
  const placeAt = (offset = 0): string => `${name}:${lineCounter.linePos(offset).line}`;
  function refuse(offset: number | undefined, cause: string): never {
    throw new InputError(`${placeAt(offset)}: ${cause}`);
  }

  // An unknown tag is only a warning, and yet its text is lost.
  const [fault] = [...document.errors, ...document.warnings];
  if (fault)
    refuse(
      fault.pos[0],
      FAULTS[fault.code]?.(fault.message) ?? `${fault.message}; mend the YAML here`,
    );
  if (!document.contents) refuse(0, 'is empty; fill it in');

  const value = valueOf(document, refuse);
  const placeOf = (path: PropertyKey[]): string => {
    const node = nodeAt(document.contents, path);
    return isNode(node) ? placeAt(node.range?.[0]) : placeOf(path.slice(0, -1));
  };
  return { value, placeOf };
}

/** Reads a YAML file, and names the line of each fault. */
export function openYaml<T>(file: string, schema: z.ZodType<T>, memory?: YamlMemory): YamlFile<T> {
  const text = readSource(file);
  let parsed: YamlFile<unknown> | undefined;
  const document = (): YamlFile<unknown> => (parsed ??= parseYaml(text, shown(file)));
  const placeOf = (path: PropertyKey[]): string => document().placeOf(path);

  const key = sha256(text);
  const known = memory?.get(key);
  const value = understood(schema, known ?? document().value, placeOf);
  if (known === undefined) memory?.put([[key, document().value]]);
  return { value, placeOf };
}

export function readYaml<T>(file: string, schema: z.ZodType<T>): T {
  return openYaml(file, schema).value;
}
