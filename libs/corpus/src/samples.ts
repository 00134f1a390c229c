/** Samples that were drawn elsewhere, in the layouts that other harnesses write. */
import { basename, dirname, extname, relative } from 'node:path';
import { filesUnder, LARGEST_SOURCE_MB, MB, readRows, readSource, shown } from '@langbench/files';
import { groupsOf, InputError } from '@langbench/records';
import { z } from 'zod';
import { isFolder } from './corpus';
import { TaskId } from './formats/human-eval';
import { multiplEProblem } from './formats/multipl-e';
import type { Problem } from './problem';

export interface OutsideSample {
  problem: Problem;
  /** A body, a whole program or a chat reply. */
  text: string;
  /** The sample as one line of JSON. */
  row: string;
}

/** The problems that samples may name, and where they came from. */
interface Catalogue {
  problems: readonly Problem[];
  name: string;
}

const Text = z
  .string()
  .max(LARGEST_SOURCE_MB * MB, `is over ${LARGEST_SOURCE_MB} MB, which is the limit; shorten it`);

const SampleRow = z
  .object({ task_id: TaskId, completion: Text.optional(), solution: Text.optional() })
  .refine(
    ({ completion, solution }) => (solution ?? completion) !== undefined,
    'needs a completion or a solution',
  );

/** MultiPL-E's file for one problem, which holds the problem too. */
const Completions = z.looseObject({ name: z.string(), completions: z.array(Text) });

const Samples = z.union([
  SampleRow.transform((sample) => ({ sample })),
  Completions.transform((held) => ({ held })),
]);

const isCompletions = (file: string): boolean => /(?<!results)\.json(\.gz)?$/i.test(file);

type Finder = (ids: readonly string[], place: string) => Problem;

function finderIn(catalogue: Catalogue | undefined): Finder {
  // A folder's name cannot hold the slash of an id such as HumanEval/0.
  const spellings = (catalogue?.problems ?? []).flatMap((problem) =>
    [problem.id.replaceAll('/', '_'), problem.id].map((id) => [id, problem] as const),
  );
  const byId = new Map(spellings);
  // Ids that differ only in letter case must be given exactly.
  const byLowerCase = new Map(
    groupsOf(spellings, ([id]) => id.toLowerCase())
      .filter((alike) => new Set(alike.map(([, problem]) => problem)).size === 1)
      .map(([[id, problem]]) => [id.toLowerCase(), problem]),
  );
  return (ids, place) => {
    if (!catalogue)
      throw new InputError(
        `${place}: these samples do not hold their problems; name them with --problems`,
      );
    const problem = ids
      .map((id) => byId.get(id) ?? byLowerCase.get(id.toLowerCase()))
      .find(Boolean);
    if (problem) return problem;
    throw new InputError(
      `${place}: task "${ids[0]}" is not in ${catalogue.name}, whose ids look like "${catalogue.problems[0]?.id}"`,
    );
  };
}

function* fromRows(file: string, find: Finder, holdProblems: boolean): Generator<OutsideSample> {
  for (const { value, text: row, place } of readRows(file, Samples)) {
    if ('sample' in value) {
      const { task_id, solution, completion = '' } = value.sample;
      const problem = find([task_id], place);
      // Results are paired by exact ids.
      const named =
        problem.id === task_id ? row : JSON.stringify({ ...JSON.parse(row), task_id: problem.id });
      yield { problem, text: solution || completion, row: named };
      continue;
    }
    const { held } = value;
    const problem = holdProblems
      ? multiplEProblem({ value: held, place })
      : find([held.name], place);
    for (const completion of held.completions)
      yield { problem, text: completion, row: JSON.stringify({ task_id: problem.id, completion }) };
  }
}

/** `ID/anything.ext` as EvalPlus lays them out, or `ID.ext` and `ID-slug.ext` as Vox does. */
function fromSolution(folder: string, file: string, find: Finder): OutsideSample {
  const name = relative(folder, file);
  const words = (
    dirname(name) === '.' ? basename(name, extname(name)) : basename(dirname(name))
  ).split('-');
  const problem = find(
    words.map((_, cut) => words.slice(0, words.length - cut).join('-')),
    shown(file),
  );
  const solution = readSource(file);
  return {
    problem,
    text: solution,
    row: JSON.stringify({ task_id: problem.id, file: name, solution }),
  };
}

/** In a folder, the files that are not MultiPL-E's are solutions if they have this extension. */
export function loadSamples(
  path: string,
  catalogue?: Catalogue,
  extension?: string,
): OutsideSample[] {
  const find = finderIn(catalogue);
  const inFile = (file: string): OutsideSample[] => {
    if (file === path || isCompletions(file)) return [...fromRows(file, find, !catalogue)];
    return extname(file).toLowerCase() === extension ? [fromSolution(path, file, find)] : [];
  };
  const samples = (isFolder(path) ? filesUnder(path) : [path]).flatMap(inFile);
  if (samples.length > 0) return samples;
  const advice = isFolder(path)
    ? `name a file of samples, or a folder of ${extension ?? "MultiPL-E's .json"} files`
    : 'write it again';
  throw new InputError(`${shown(path)}: holds no samples; ${advice}`);
}
