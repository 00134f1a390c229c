import type { Problem } from '@langbench/corpus';
import { languageOf, type Language } from '@langbench/languages';
import { messageOf } from '@langbench/records';
import { problemsIn } from '../sources';
import type { Check } from './review';

/** Those of a problem's patterns that cannot be read. With any, no answer to it can be judged. */
export function patternFaults(language: Language, problem: Problem): string[] {
  if (problem.kind !== 'syntax') return [];
  const has = language.matcherFor?.('');
  return problem.oracle.patterns.flatMap((pattern) => {
    try {
      has?.(pattern);
      return [];
    } catch (error) {
      return [`${problem.authorship!.placeOf('structure')}: ${messageOf(error)}`];
    }
  });
}

export const malformedPatterns: Check = ({ venues, problems }) =>
  venues.flatMap(({ toolchain }) => {
    const language = languageOf(toolchain.settings);
    return problemsIn(language, problems).flatMap((problem) => patternFaults(language, problem));
  });
