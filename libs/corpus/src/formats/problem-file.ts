import { Day, Tier } from '@langbench/records';
import { z } from 'zod';
import { argumentsFault, resultFault, SignatureText } from '../signature';

const CaseEntry = z.strictObject({
  args: z.array(z.unknown()),
  returns: z.unknown().optional().describe('`langbench fill` writes this from the references.'),
});

/** A `problem.yaml` whose cases may still lack their expected values. */
export const DraftFile = z.strictObject({
  tier: Tier,
  topic: z.string().min(1),
  difficulty: z.enum(['easy', 'medium', 'hard']),
  added_at: Day,
  training_eligible: z.boolean().describe('False holds the problem out of all training data.'),
  anchor: z
    .boolean()
    .default(false)
    .describe('One of the fixed easy problems that show whether a model has drifted.'),
  language: z
    .string()
    .toLowerCase()
    .optional()
    .describe('T2 only: the language whose syntax it tests.'),
  features: z
    .array(z.string())
    .min(1, 'is empty; name what an answer must use, such as decorator.table')
    .optional()
    .describe('T2 only: what an answer must use, such as decorator.table.'),
  structure: z
    .array(z.string())
    .optional()
    .describe("T2 only: patterns that an answer's tokens must match."),
  signature: SignatureText.optional().describe(
    'For example: total(prices: list[int], off: int) -> int',
  ),
  statement: z.string().trim().min(1, 'is empty; say what the function must do'),
  examples: z.array(CaseEntry).default([]).describe('Shown to the model, and tested.'),
  cases: z.array(CaseEntry).default([]).describe('Tested, and never shown.'),
});

const ASIDES: PropertyKey[] = [
  'topic',
  'difficulty',
  'added_at',
  'training_eligible',
  'anchor',
  'statement',
];

/** A fault that leaves the cases readable, so that theirs are reported along with it. */
const isAside = ({ code, path = [] }: z.core.$ZodRawIssue): boolean =>
  code === 'unrecognized_keys' || ASIDES.includes(path[0]!);

export const ProblemFile = DraftFile.superRefine(
  (problem, context) => {
    const fault = (path: PropertyKey[], message: string): void =>
      context.addIssue({ code: 'custom', path, message });
    const { tier, signature } = problem;
    for (const key of ['language', 'features', 'structure'] as const) {
      if (tier === 'T2' && !problem[key]) fault([key], 'is missing');
      if (tier !== 'T2' && problem[key]) fault([key], 'is only for T2');
    }
    if (!signature) {
      if (tier !== 'T2' || problem.examples.length + problem.cases.length > 0)
        fault(['signature'], 'is missing');
      return;
    }
    if (problem.cases.length === 0) fault(['cases'], 'needs at least one');
    for (const list of ['examples', 'cases'] as const) {
      for (const [index, entry] of problem[list].entries()) {
        const message =
          argumentsFault(entry.args, signature) ??
          (entry.returns === undefined
            ? 'has no returns; write it, or run `langbench fill` on this folder'
            : resultFault(entry.returns, signature));
        if (message) fault([list, index], message);
      }
    }
  },
  { when: ({ issues }) => issues.every(isAside) },
);
