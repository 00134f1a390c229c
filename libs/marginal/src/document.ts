/** Reads JSON more strictly than `JSON.parse`, which forgives a repeated key and rounds large integers. */
import { checked, DEEPEST, LARGEST_MATRIX_MB, readText, shown, TOO_DEEP } from '@langbench/files';
import { InputError } from '@langbench/records';
import { findNodeAtLocation, parseTree, printParseErrorCode, visit, type Node } from 'jsonc-parser';
import type { z } from 'zod';
import { pythonDigest } from './python-json';

function parse(text: string, name: string): unknown {
  const root: unknown[] = [];
  const open: (unknown[] | Record<string, unknown>)[] = [root];
  let key = '';

  function refuse(line: number, column: number, cause: string): never {
    throw new InputError(`${name}:${line + 1}:${column + 1}: ${cause}`);
  }
  function add(value: unknown): void {
    const parent = open.at(-1)!;
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  }
  function begin(container: (typeof open)[number], line: number, column: number): void {
    if (open.length > DEEPEST) refuse(line, column, TOO_DEEP);
    add(container);
    open.push(container);
  }

  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line, column) => begin(Object.create(null), line, column),
      onArrayBegin: (_offset, _length, line, column) => begin([], line, column),
      onObjectEnd: () => open.pop(),
      onArrayEnd: () => open.pop(),
      onObjectProperty(property, _offset, _length, line, column) {
        if (property in open.at(-1)!)
          refuse(line, column, `the key ${JSON.stringify(property)} is repeated; keep one`);
        key = property;
      },
      onLiteralValue(value: unknown, offset, length, line, column) {
        if (typeof value !== 'number') return add(value);
        const token = text.slice(offset, offset + length);
        if (/^-?\d+$/.test(token)) return add(BigInt(token));
        if (!Number.isFinite(value)) refuse(line, column, `${token} is too large for a number`);
        add(value);
      },
      onError(code, offset, length, line, column) {
        const cause = printParseErrorCode(code).replaceAll(/\B[A-Z]/g, ' $&');
        const token = text.slice(offset, offset + Math.min(length, 40));
        const place = token ? JSON.stringify(token) : 'the end';
        refuse(line, column, `is not JSON: ${cause.toLowerCase()} at ${place}`);
      },
    },
    { disallowComments: true },
  );
  return root[0];
}

/** A file's content, and the digest of all that it holds, whether or not the schema knows of it. */
export function readDocument<T>(file: string, schema: z.ZodType<T>): T & { digest: string } {
  const text = readText(file, { limitMb: LARGEST_MATRIX_MB });
  const name = shown(file);
  const document = parse(text, name);

  let tree: Node | undefined;
  function placeOf(path: PropertyKey[]): string {
    const node = findNodeAtLocation((tree ??= parseTree(text)!), path as string[]);
    if (!node) return placeOf(path.slice(0, -1));
    return `${name}:${text.slice(0, node.offset).split('\n').length}`;
  }
  return { ...checked(schema, document, placeOf), digest: pythonDigest(document) };
}
