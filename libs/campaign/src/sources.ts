/** The source files that a campaign reads: problems and probes. */
import { dirname } from 'node:path';
import {
  corpusFiles,
  isFolder,
  referenceOf,
  surveyProblems,
  type Problem,
  type Source,
  type Survey,
} from '@langbench/corpus';
import {
  fileDigest,
  filesUnder,
  portable,
  readStored,
  readSource,
  type Shelf,
} from '@langbench/files';
import { isNamed, languageOf, type Language, type LanguageSettings } from '@langbench/languages';
import { CheckFailure, digestOf, InputError, sha256, type Probe } from '@langbench/records';
import type { Bench } from './bench';
import { openCache } from './cache';
import { isNarrowed, outputs } from './outputs';

export type ProbeSource = Pick<Probe, 'path' | 'source'>;

/** Each file of the corpora or probe folders, under a name that is the same on every machine. */
function named(paths: readonly string[], extension = ''): { path: string; file: string }[] {
  return [...new Set(paths)].flatMap((root) =>
    corpusFiles(root)
      .filter((file) => file.toLowerCase().endsWith(extension.toLowerCase()))
      .map((file) => ({ path: portable(dirname(root), file), file })),
  );
}

/** Of the bytes as they stand, unparsed, which is cheap enough to take on every run. */
function filesDigest(paths: readonly string[]): string {
  return digestOf(named(paths).map(({ path, file }) => [path, sha256(readStored(file))]));
}

export function corpusDigest(bench: Bench): string {
  return filesDigest(bench.problems);
}

export function conformanceDigest({ conformance }: Bench): string {
  return filesDigest(conformance ? [conformance] : []);
}

/** What an `--out` must spare, by the names that a message gives them. */
export function inputsOf(config: string, bench: Bench): Record<string, string | string[]> {
  const { preregistration, problems, trust } = bench;
  return {
    bench: config,
    preregistration,
    'trust list': trust,
    problems: problems.flatMap(corpusFiles),
    recording: recordingsOf(bench),
  };
}

export function filesAt(path: string): string[] {
  return isFolder(path) ? filesUnder(path) : [path];
}

export function documentsOf(bench: Bench): string[] {
  return bench.documents.flatMap(filesAt);
}

export function recordingsOf(bench: Bench): string[] {
  return bench.models.flatMap((model) => ('recording' in model ? [model.recording] : []));
}

/** Of all that may show a held-out answer outside the corpus. */
export async function documentsDigest(bench: Bench, digests: Shelf<string>): Promise<string> {
  const files = [...documentsOf(bench), ...recordingsOf(bench)];
  return digestOf(await Promise.all(files.map((file) => fileDigest(file, digests))));
}

/** Output made from other input than `identity` saw would be cached under the wrong hash. */
export function assertUnchanged(
  what: string,
  digest: string,
  seenByIdentity: string | undefined,
): void {
  if (digest !== seenByIdentity) {
    throw new CheckFailure(`${what} changed while the campaign was running; run it again`);
  }
}

/** Every stage reads the problems, and only the first to meet a file parses it. */
export function surveyCorpus(bench: Bench, only?: string): Survey {
  const shelf = openCache(bench, 'yaml');
  const fresh: (readonly [string, unknown])[] = [];
  try {
    return surveyProblems(bench.problems, only === undefined ? undefined : [only], {
      get: shelf.get,
      put: (entries) => fresh.push(...entries),
    });
  } finally {
    shelf.put(fresh);
    shelf.close();
  }
}

/** The problems of this run. */
export function surveyOf(bench: Bench): Survey {
  const { only, digest } = outputs.corpus.read(bench);
  const survey = surveyCorpus(bench, only);
  assertUnchanged('A problem', corpusDigest(bench), digest);
  return survey;
}

export function problemsOf(bench: Bench): Problem[] {
  const { problems, faults } = surveyOf(bench);
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return problems;
}

/** Those that the language can answer. */
export function problemsIn(language: Language, problems: readonly Problem[]): Problem[] {
  return problems.filter(
    (problem) => problem.language === null || isNamed(language, problem.language),
  );
}

/** The language's reference of each problem that has one. */
export function referencesIn(
  language: Language,
  problems: readonly Problem[],
): (Source & { problem: Problem })[] {
  return problemsIn(language, problems).flatMap((problem) => {
    const reference = referenceOf(problem, language.extension);
    return reference ? { ...reference, problem } : [];
  });
}

/**
 * Every file of the language among the problems, probes and features, in order of path.
 * A narrowed run leaves the problems out, so that an edit to one does not call for a new fingerprint.
 */
export function probesOf(
  bench: Bench,
  settings: LanguageSettings,
  narrowed = isNarrowed(bench),
): ProbeSource[] {
  const { extension } = languageOf(settings);
  const problems = narrowed ? [] : bench.problems;
  return named(
    [...problems, ...bench.probes, ...(bench.features ? [bench.features] : [])],
    extension,
  )
    .map(({ path, file }) => ({ path, source: readSource(file) }))
    .toSorted((a, b) => (a.path < b.path ? -1 : Number(a.path > b.path)));
}
