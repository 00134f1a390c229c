import { z } from 'zod';

const COMPILES = 'compiles';

/** The names of the checks that are cheaper than all of a problem's cases. */
export function checkNames(groups: readonly number[]): string[] {
  return [COMPILES, 'examples', ...groups.map((size) => `hidden-${size}`)];
}

const isDistinct = (items: unknown[]): boolean => new Set(items).size === items.length;

/** How a campaign becomes a held-out benchmark of those checks. */
export const EvidenceProtocol = z
  .strictObject({
    holdout_share: z
      .number()
      .gt(0)
      .lt(1)
      .default(0.5)
      .describe("A problem's chance of being held out."),
    case_groups: z
      .array(z.int().positive())
      .max(20)
      .refine(isDistinct, 'lists a size twice')
      .default([1, 2, 4, 8])
      .describe('The sizes of disjoint groups of hidden cases. Each is a check, hidden-SIZE.'),
    current: z
      .array(z.string().toLowerCase())
      .min(1)
      .refine(isDistinct, 'lists a check twice')
      .default([COMPILES])
      .describe('The checks that are run already. Each of the others might join them.'),
    probes_per_problem: z.int().min(0).max(100).default(2),
  })
  .superRefine(({ case_groups, current }, context) => {
    const names = checkNames(case_groups);
    if (current.length < names.length && current.every((name) => names.includes(name))) return;
    const message = `must name some, and not all, of ${names.join(', ')}`;
    context.addIssue({ code: 'custom', path: ['current'], message });
  });
export type EvidenceProtocol = z.infer<typeof EvidenceProtocol>;
