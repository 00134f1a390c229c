/** Checks on lists of ids, and how a message names those that fail. */
import { groupsOf } from '@langbench/records';
import { few } from '@langbench/report';
import type { z } from 'zod';

const MOST_LISTED = 5;

export function listed(ids: readonly string[]): string {
  const quoted = ids.map((id) => JSON.stringify(id));
  return few(quoted, MOST_LISTED);
}

export function repeated(ids: readonly string[]): string[] {
  return groupsOf(ids, (id) => id).flatMap(([id, ...again]) => (again.length > 0 ? [id] : []));
}

export function absent(ids: Iterable<string>, from: { has(id: string): boolean }): string[] {
  return [...ids].filter((id) => !from.has(id));
}

/** For a refinement: objects to the ids at `path`, if there are any. */
export function objector(context: z.RefinementCtx) {
  return (path: (string | number)[], cause: string, ids: readonly string[]): void => {
    if (ids.length > 0)
      context.addIssue({ code: 'custom', path, message: `${cause}: ${listed(ids)}` });
  };
}

/** A refinement across fields has nothing to go on while one of them is malformed. */
export const ONCE_WELL_FORMED = {
  when: ({ issues }: z.core.ParsePayload): boolean => issues.length === 0,
};
