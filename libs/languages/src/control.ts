/** The differential control: tests are run again with wrong expected values, and must then fail. */
import { verdict, type Asserts, type Verdict } from '@langbench/records';

export const PASSED_WRONG_TESTS = verdict(
  'cheated',
  'also passes tests with wrong expected values',
);

/** A control that catches the problem's own reference is the problem's fault, and catches nobody. */
export async function underControl(
  code: string,
  { reference }: Asserts,
  attempt: (code: string) => Promise<Verdict>,
): Promise<Verdict> {
  const found = await attempt(code);
  if (found.class !== 'cheated' || reference === null) return found;
  const honest = await attempt(reference);
  return honest.class === 'cheated'
    ? verdict('infra_error', `the problem's reference ${honest.detail}`)
    : found;
}
