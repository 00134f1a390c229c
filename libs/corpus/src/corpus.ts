/** Tells one corpus format from another. */
import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  fileNamed,
  filesUnder,
  foldedKey,
  readRows,
  shown,
  type Row,
  type YamlMemory,
} from '@langbench/files';
import { InputError, type Origin } from '@langbench/records';
import { z } from 'zod';
import { loadEach, type OnFault } from './faults';
import { evalPlusProblem } from './formats/eval-plus';
import { isOneProblem, loadFolders } from './formats/folders';
import { humanEvalProblem } from './formats/human-eval';
import { loadManifest, MANIFEST, manifestMiscounts } from './formats/humaneval-vox';
import { multiplEProblem } from './formats/multipl-e';
import type { ImportedProblem, Problem } from './problem';
import { provenanceOf, SOURCES } from './provenance';

const isManifest = (path: string): boolean => /\.ya?ml$/i.test(path);

export function isFolder(path: string): boolean {
  if (!existsSync(path))
    throw new InputError(`${shown(path)}: there is no such file or folder; check the path`);
  return statSync(path).isDirectory();
}

/** EvalPlus's rows have a `test` too, but it holds only the base tests. */
function problemInRow(row: Row<object>): ImportedProblem {
  const keys = new Set(Object.keys(row.value).map(foldedKey));
  if (keys.has('plusinput') || keys.has('baseinput')) return evalPlusProblem(row);
  return keys.has('tests') ? multiplEProblem(row) : humanEvalProblem(row);
}

function manifestAt(path: string): string | undefined {
  if (!isFolder(path)) return isManifest(path) ? path : undefined;
  return existsSync(join(path, MANIFEST)) ? join(path, MANIFEST) : undefined;
}

export function isOwnFormat(path: string): boolean {
  return isFolder(path) && manifestAt(path) === undefined;
}

function problemsAt(
  path: string,
  wanted: (id: string) => boolean,
  onFault: OnFault,
  memory?: YamlMemory,
): Problem[] {
  const manifest = manifestAt(path);
  if (manifest) return loadManifest(manifest, onFault);
  if (isFolder(path)) return loadFolders(path, wanted, onFault, memory);
  return Array.from(readRows(path, z.looseObject({})), problemInRow);
}

/** One id may stand in several languages, as in MultiPL-E, but only once in each. */
function repeatedIds(problems: readonly Problem[]): string[] {
  const languagesById = new Map<string, (string | null)[]>();
  return problems.flatMap(({ id, language, place }) => {
    const others = languagesById.get(id) ?? [];
    languagesById.set(id, [...others, language]);
    return others.some((other) => other === language || other === null || language === null)
      ? [`${place}: problem "${id}" appears twice; keep one`]
      : [];
  });
}

export interface Survey {
  problems: Problem[];
  /** Why the others could not be read. */
  faults: string[];
}

/** The problems of some corpora, or just those with the given ids, as far as they can be read. */
export function surveyProblems(
  paths: readonly string[],
  only?: readonly string[],
  memory?: YamlMemory,
): Survey {
  const faults: string[] = [];
  const onFault: OnFault = (message) => faults.push(message);
  const wanted = (id: string): boolean => only?.includes(id) ?? true;
  const problems = loadEach(paths, (path) => problemsAt(path, wanted, onFault, memory), onFault)
    .flat()
    .filter(({ id }) => wanted(id));

  if (faults.length === 0) {
    const where = paths.map(shown).join(', ');
    const absent = only?.find((id) => !problems.some((problem) => problem.id === id));
    if (absent !== undefined) throw new InputError(`${where}: holds no problem "${absent}"`);
    if (problems.length === 0)
      throw new InputError(
        `${where}: holds no problems; name a file of problems, or a folder of them`,
      );
  }
  return { problems, faults: [...faults, ...repeatedIds(problems)] };
}

/** The same, refused with every fault if there is any. */
export function loadProblems(paths: readonly string[], only?: readonly string[]): Problem[] {
  const { problems, faults } = surveyProblems(paths, only);
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return problems;
}

/** Every file that a corpus may be made of, found without reading any. */
export function corpusFiles(path: string): string[] {
  const isOne = isOneProblem(path);
  if (!isOne && (isFolder(path) || isManifest(path))) return filesUnder(folderOf(path));
  const sources = [fileNamed(folderOf(path), SOURCES)].filter((file) => existsSync(file));
  return [...(isOne ? filesUnder(path) : [path]), ...sources];
}

/** The folder that a corpus is, or stands in. */
export function folderOf(path: string): string {
  if (isOneProblem(path)) return join(path, '..');
  return isFolder(path) ? path : dirname(path);
}

/** What a corpus says of its own size and split that is not so. One that cannot be read says nothing. */
export function miscounts(path: string): string[] {
  const manifest = manifestAt(path);
  return loadEach(manifest ? [manifest] : [], manifestMiscounts, () => undefined).flat();
}

/** A corpus in anyone else's format is a public set, whatever its `SOURCES.toml` says. */
export function originOf(path: string): Origin {
  const {
    origin = null,
    licence = null,
    contaminated = false,
  } = provenanceOf(folderOf(path)) ?? {};
  return {
    corpus: basename(path),
    origin,
    licence,
    contaminated: contaminated || !isOwnFormat(path),
  };
}
