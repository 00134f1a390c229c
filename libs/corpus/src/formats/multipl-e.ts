/** MultiPL-E's problem rows. Its completions files hold the same fields. */
import { understood, type Row } from '@langbench/files';
import { z } from 'zod';
import { imported, type ImportedProblem } from '../problem';

const ProblemRow = z.object({
  name: z.string(),
  language: z.string().toLowerCase(),
  prompt: z.string(),
  tests: z.string(),
  entry_point: z.string().optional(),
});

/** Nearly every translation binds the function to `candidate`, or hands it to `check`. */
const BINDING = /\bcandidate\s*(?::?=|<-)\s*\\?&?(\w+)|^\s*check\((\w+)\)$/m;

export function multiplEProblem({
  value,
  place,
}: Pick<Row<unknown>, 'value' | 'place'>): ImportedProblem {
  const { name, language, prompt, tests, entry_point } = understood(ProblemRow, value, () => place);
  const [, bound, handed] = BINDING.exec(tests) ?? [];
  const oracle = {
    style: 'asserts',
    entryPoint: entry_point ?? bound ?? handed ?? name.replace(/^[a-z]+_\d+_/i, ''),
    // Where completions stop at the function's closing brace, the tests open with it. Candidates are whole.
    tests: tests.replace(/^\s*\}/, ''),
    reference: null,
    plainValues: true,
  } as const;
  return imported({ id: name, language, stub: prompt, oracle, place });
}
