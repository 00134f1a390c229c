import { dirname, join, resolve } from 'node:path';
import { GivenPath, readYaml } from '@langbench/files';
import { LanguageEntry, type LanguageSettings } from '@langbench/languages';
import { Condition, InputError } from '@langbench/records';
import { BaseUrl, contextSchema, modelSchema, oneOrMore } from '@langbench/sampling';
import { z } from 'zod';
import { MOST_SHARES, STATE_FOLDER } from './graph';

function uniqueBy<T>(name: (item: T) => string): (items: T[], context: z.RefinementCtx) => void {
  return (items, context) => {
    // Arms become file names, and some file systems ignore letter case.
    const names = items.map((item) => name(item).toLowerCase());
    for (const [index, one] of names.entries()) {
      if (names.indexOf(one) < index)
        context.addIssue({ code: 'custom', path: [index], message: `"${one}" is listed twice` });
    }
  };
}

/** The content of a `bench.yaml` in `folder`. */
export function benchSchema(folder: string) {
  const path = GivenPath.transform((given) => resolve(folder, given));
  return z
    .strictObject({
      name: z.string().optional().describe('The Nx project. The default is "bench".'),
      build: z
        .string()
        .optional()
        .describe('The Nx target that builds the compiler, as project:target.'),
      problems: oneOrMore(path).describe('A corpus, or several.'),
      probes: z
        .array(path)
        .default([])
        .describe('Folders of further source files for the fingerprint.'),
      documents: z
        .array(path)
        .default([])
        .describe('Files and folders that must carry the marker if they show a held-out problem.'),
      features: path
        .optional()
        .describe(
          'The feature matrix: a folder with an example of each feature, as category/name.ext.',
        ),
      conformance: path.optional().describe('A folder of programs with known results.'),
      preregistration: path,
      trust: path
        .prefault('trusted-keys.yaml')
        .describe('The committed list of keys whose signatures count.'),
      store: z
        .strictObject({
          branch: z.string().regex(/^\w[\w./-]*$/, 'expected the name of a branch'),
          remote: z.string().min(1).default('origin'),
        })
        .optional()
        .describe('A git branch in which a team shares its runs. VOX_DB_URL takes its place.'),
      languages: z
        .array(LanguageEntry)
        .min(1)
        .superRefine(uniqueBy(({ name }) => name)),
      models: z
        .array(modelSchema(path))
        .superRefine(uniqueBy(({ id }) => id))
        .default([]),
      panel: path.optional().describe('Rules that pick further models from the catalogue.'),
      catalogue: BaseUrl.optional().describe('Where cutoffs, prices and the panel come from.'),
      maxSpendUsd: z
        .number()
        .nonnegative()
        .optional()
        .describe('The most that one campaign may cost.'),
      shares: z
        .int()
        .min(1)
        .max(MOST_SHARES)
        .default(1)
        .describe('How many jobs the arms are spread over.'),
      conditions: z
        .array(z.string().toUpperCase().pipe(Condition))
        .min(1)
        .superRefine(uniqueBy(String))
        .default(['C0']),
      contexts: z
        .record(z.string().toLowerCase(), contextSchema(oneOrMore(path)))
        .default({})
        .describe('By language, files to show in place of those that come with langbench.'),
    })
    .refine(({ models, panel }) => models.length > 0 || panel, {
      path: ['models'],
      error: 'needs at least one, or a panel',
    });
}

export interface Share {
  /** Counted from 1. */
  number: number;
  /** The ids of its arms. */
  arms: string[];
  /** Its part of the spend cap, from 0 to 1. */
  part: number;
}

export interface Bench extends z.infer<ReturnType<typeof benchSchema>> {
  /** Everything that langbench writes for this bench. Git ignores it. */
  state: string;
  /** Set while a job runs only some of the arms. */
  share?: Share;
}

/** What `--language` names, or else the bench's first. */
export function languageNamed({ languages }: Bench, given: string | undefined): LanguageSettings {
  const settings = languages.find(({ name }) => name === (given?.toLowerCase() ?? name));
  if (settings) return settings;
  const names = languages.map(({ name }) => name).join(', ');
  throw new InputError(`--language: the bench has no "${given}"; it has ${names}`);
}

export function loadBench(file: string): Bench {
  const folder = dirname(resolve(file));
  return { ...readYaml(file, benchSchema(folder)), state: join(folder, STATE_FOLDER) };
}
