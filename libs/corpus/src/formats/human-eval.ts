/** The problem rows of openai/human-eval. */
import { understood, type Row } from '@langbench/files';
import { z } from 'zod';
import { imported, type ImportedProblem } from '../problem';

export const TaskId = z.union([z.string().trim().min(1), z.int().transform(String)], {
  error: ({ input }) => (input === undefined ? 'is missing' : 'expected a string'),
});

const ProblemRow = z.object({
  task_id: TaskId,
  prompt: z.string(),
  entry_point: z.string().min(1),
  test: z.string().regex(/\bcheck\b/, 'must define check(candidate)'),
  canonical_solution: z.string().nullish(),
});

export function humanEvalProblem({ value, place }: Row<unknown>): ImportedProblem {
  const { task_id, prompt, entry_point, test, canonical_solution } = understood(
    ProblemRow,
    value,
    () => place,
  );
  const reference = canonical_solution ? prompt + canonical_solution : null;
  const oracle = { style: 'asserts', entryPoint: entry_point, tests: test, reference } as const;
  return imported({ id: task_id, language: 'python', stub: prompt, oracle, place });
}
