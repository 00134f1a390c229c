/** Our own format: a folder for each problem. */
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import { fileNamed, openYaml, readSource, shown, type YamlMemory } from '@langbench/files';
import { digestOf, InputError, type Case, type Cases } from '@langbench/records';
import { loadEach, type OnFault } from '../faults';
import {
  markingIn,
  type Authored,
  type ParallelProblem,
  type Source,
  type SyntaxProblem,
} from '../problem';
import { provenanceOf } from '../provenance';
import { ProblemFile } from './problem-file';

/** Whether a path is one problem's own folder, which a bench may pick out of a corpus. */
export function isOneProblem(path: string): boolean {
  const isFolder = statSync(path, { throwIfNoEntry: false })?.isDirectory() ?? false;
  return isFolder && existsSync(fileNamed(path, 'problem.yaml'));
}

/** A folder's files of one kind, such as `reference.py` and `reference.ts`, by extension. */
export function sourcesIn(
  folder: string,
  kind: 'reference' | 'negative' | 'program',
): Map<string, Source> {
  const files = readdirSync(folder)
    .filter((name) => name.toLowerCase() === kind + extname(name).toLowerCase())
    .toSorted()
    .map((name) => join(folder, name));
  return new Map(
    files.map((file) => [
      extname(file).toLowerCase(),
      { code: readSource(file), place: shown(file) },
    ]),
  );
}

function loadProblem(
  folder: string,
  contaminated: boolean,
  memory?: YamlMemory,
): ParallelProblem | SyntaxProblem {
  const file = fileNamed(folder, 'problem.yaml');
  const { value: fields, placeOf } = openYaml(file, ProblemFile, memory);
  const { statement, signature, language, features, structure } = fields;
  const examples = fields.examples as Case[];
  const cases = [...examples, ...(fields.cases as Case[])];
  const references = sourcesIn(folder, 'reference');
  const [negative] = language ? sourcesIn(folder, 'negative').values() : [];
  const markings = [...references.values(), ...(negative ? [negative] : [])].map(markingIn);

  const authored: Authored = {
    id: basename(folder),
    // Features and patterns follow the syntax, as references do, and so are left out.
    digest: digestOf({ statement, signature, examples, cases }),
    place: shown(file),
    tier: fields.tier,
    contaminated,
    trainingEligible: fields.training_eligible,
    authorship: {
      file,
      addedAt: fields.added_at,
      placeOf: (key) => placeOf([key]),
      markings,
    },
    folder,
    statement,
    examples,
    placeOfCase: (index) =>
      placeOf(index < examples.length ? ['examples', index] : ['cases', index - examples.length]),
    references,
  };
  const behaviour: Cases | null = signature ? { style: 'cases', signature, cases } : null;
  if (!language)
    return {
      ...authored,
      kind: 'parallel',
      language: null,
      anchor: fields.anchor,
      oracle: behaviour!,
    };
  if (!negative)
    throw new InputError(
      `${shown(folder)}: has no negative fixture; add a near miss that the compiler rejects, named as the reference is but with "negative"`,
    );
  return {
    ...authored,
    kind: 'syntax',
    language,
    negative,
    oracle: { style: 'structure', features: features!, patterns: structure!, behaviour },
  };
}

export function loadFolders(
  path: string,
  wanted: (id: string) => boolean,
  onFault: OnFault,
  memory?: YamlMemory,
): (ParallelProblem | SyntaxProblem)[] {
  const isOne = isOneProblem(path);
  const corpus = isOne ? join(path, '..') : path;
  const contaminated = provenanceOf(corpus)?.contaminated ?? false;
  const ids = isOne
    ? [basename(resolve(path))]
    : readdirSync(corpus, { withFileTypes: true })
        .filter((entry) => !entry.isFile() && !entry.name.startsWith('.'))
        .map(({ name }) => name);
  return loadEach(
    ids.filter(wanted).toSorted(),
    (id) => loadProblem(join(corpus, id), contaminated, memory),
    onFault,
  );
}
