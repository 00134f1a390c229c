import { COMMON_NOTATION, type Notation } from '../notation';
import type { Fill } from './templates';

/** Vox has no numeric escapes, so any other character stands as itself. */
const ESCAPES: Record<string, string> = {
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
  '\0': '\\0',
  '"': '\\"',
  '\\': '\\\\',
};

export function notationWith(fill: Fill): Notation {
  return {
    ...COMMON_NOTATION,
    types: { int: fill('int'), float: fill('float'), bool: fill('bool'), str: fill('str') },
    listType: (element) => fill('listType', { element }),
    parameter: (name, type) => fill('parameter', { name, type }),
    declaration: (name, parameters, returns) => fill('declaration', { name, parameters, returns }),
    list: (items) => fill('list', { items }),
    str: (value) => `"${Array.from(value, (char) => ESCAPES[char] ?? char).join('')}"`,
  };
}
