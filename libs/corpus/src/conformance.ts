/** Small programs with known results, which show a compiler's own faults. A folder holds each. */
import { basename, dirname } from 'node:path';
import { fileNamed, openYaml, shown } from '@langbench/files';
import type { Case, Cases } from '@langbench/records';
import { z } from 'zod';
import { corpusFiles } from './corpus';
import { loadEach, type OnFault } from './faults';
import { sourcesIn } from './formats/folders';
import type { Source } from './problem';
import { argumentsFault, resultFault, SignatureText } from './signature';

const FILE = 'conformance.yaml';

export const ConformanceFile = z
  .strictObject({
    construct: z.string().trim().min(1).describe('What it tries, as the report will name it.'),
    signature: SignatureText,
    cases: z.array(z.strictObject({ args: z.array(z.unknown()), returns: z.unknown() })).min(1),
    patterns: z
      .record(z.string().toLowerCase(), z.array(z.string()).min(1))
      .default({})
      .describe('By language. A candidate that matches any one uses the construct.'),
  })
  .superRefine(({ signature, cases }, context) => {
    for (const [index, entry] of cases.entries()) {
      const message =
        argumentsFault(entry.args, signature) ?? resultFault(entry.returns, signature);
      if (message) context.addIssue({ code: 'custom', path: ['cases', index], message });
    }
  });

export interface ConformanceProgram {
  id: string;
  construct: string;
  oracle: Cases;
  /** By file extension. A language without one is not tried. */
  sources: Map<string, Source>;
  patterns: Record<string, string[]>;
  patternsPlace: string;
}

function loadProgram(folder: string): ConformanceProgram {
  const { value, placeOf } = openYaml(fileNamed(folder, FILE), ConformanceFile);
  const { construct, signature, cases, patterns } = value;
  return {
    id: basename(folder),
    construct,
    oracle: { style: 'cases', signature, cases: cases as Case[] },
    sources: sourcesIn(folder, 'program'),
    patterns,
    patternsPlace: placeOf(['patterns']),
  };
}

export function loadConformance(root: string, onFault: OnFault): ConformanceProgram[] {
  const folders = new Set(corpusFiles(root).map((file) => dirname(file)));
  folders.delete(root);
  if (folders.size === 0) onFault(`${shown(root)}: holds no folder with a ${FILE}`);
  return loadEach([...folders], loadProgram, onFault);
}
