/** Per-problem results that were scored elsewhere. */
import { basename } from 'node:path';
import { readRows, shown } from '@langbench/files';
import { InputError, type ArmResults } from '@langbench/records';
import { z } from 'zod';
import { TaskId } from './formats/human-eval';

/** One sample, as `evaluate` and human-eval write it. Its other fields are the user's own. */
const SampleRow = z.object({
  task_id: TaskId,
  passed: z.literal(
    [true, false, 1, 0],
    'must be true or false. For samples, give the results that `langbench evaluate` writes',
  ),
  class: z.unknown().optional(),
  model: TaskId.optional().catch(undefined),
});

const SHARE = 'must be a share from 0 to 1';

/** One problem, as eval-arena keeps it. */
const ProblemRow = z
  .object({
    benchmark_id: z.string().nullish(),
    model: TaskId,
    example_id: TaskId,
    pass1: z
      .union([z.number().min(0, SHARE).max(1, SHARE), z.boolean().transform(Number)], SHARE)
      .optional(),
    correct: z.int().nonnegative().optional(),
    count: z.int().positive().optional(),
  })
  .refine(
    ({ pass1, correct, count }) => (pass1 ?? (count && correct)) !== undefined,
    'needs pass1, or correct and count',
  )
  .refine(({ correct = 0, count = Infinity }) => correct <= count, 'has more correct than count');

const ResultRow = z.union([SampleRow, ProblemRow], {
  error: 'needs task_id and passed, or model, example_id and pass1',
});

function countOf({ pass1 = 0, correct, count }: z.infer<typeof ProblemRow>) {
  return count
    ? { n: count, passed: correct ?? Math.round(pass1 * count) }
    : { n: 1, passed: pass1 };
}

/** Gives a name as it was first written, so that letter case or a stray space splits no arm. */
function firstSpellings(): (name: string) => string {
  const spellings = new Map<string, string>();
  return (name) => {
    const key = name.normalize('NFKC').trim().toLowerCase();
    if (!spellings.has(key)) spellings.set(key, name.trim());
    return spellings.get(key)!;
  };
}

/** An arm for each model that the rows name. Where they name none, it is called after the file. */
export function loadResults(file: string): ArmResults[] {
  const unnamed =
    basename(file).replace(/(\.jsonl?|\.[ct]sv|\.gz|_results)+$/i, '') || basename(file);
  const arms = new Map<string, ArmResults>();
  const spelt = firstSpellings();
  function countsOf(model: string, given: string | null, place: string): ArmResults['counts'] {
    const name = spelt(model);
    const benchmark = given ? spelt(given) : null;
    const [first] = arms.values();
    if (first && !first.benchmark !== !benchmark)
      throw new InputError(`${place}: only some rows have a benchmark_id; give one to all or none`);
    const key = JSON.stringify([name, benchmark]);
    if (!arms.has(key)) arms.set(key, { name, benchmark, counts: new Map() });
    return arms.get(key)!.counts;
  }

  let isNamed: boolean | undefined;
  for (const { value: row, place } of readRows(file, ResultRow)) {
    if ('task_id' in row) {
      if (row.class === 'infra_error') continue;
      if ((isNamed ??= !!row.model) !== !!row.model)
        throw new InputError(`${place}: only some rows have a model; give one to all or none`);
      const counts = countsOf(row.model ?? unnamed, null, place);
      const { n, passed } = counts.get(row.task_id) ?? { n: 0, passed: 0 };
      counts.set(row.task_id, { n: n + 1, passed: passed + Number(row.passed) });
    } else {
      const counts = countsOf(row.model, row.benchmark_id ?? null, place);
      if (counts.has(row.example_id))
        throw new InputError(
          `${place}: "${row.model}" already has a row for "${row.example_id}"; give one row with correct and count`,
        );
      counts.set(row.example_id, countOf(row));
    }
  }
  if (arms.size === 0) throw new InputError(`${shown(file)}: holds no results; write it again`);
  return [...arms.values()];
}
