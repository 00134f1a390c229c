/** Takes a batch to its language's way of running that style of oracle. */
import { carryOn, type Language, type Shell, type Trial } from '@langbench/languages';
import type { Asserts, Cases, Inputs, Structure, Verdict } from '@langbench/records';
import { judge } from './oracle';

async function byCases(
  trials: readonly Trial<Cases>[],
  language: Language,
  shell: Shell,
): Promise<Verdict[]> {
  const programs = trials.map(({ code, oracle: { signature, cases } }) => ({
    code,
    signature,
    inputs: cases.map(({ args }) => args),
  }));
  const outcomes = await language.call!(programs, shell);
  return outcomes.map((outcome, index) =>
    'values' in outcome ? judge(outcome.values, trials[index]!.oracle) : outcome,
  );
}

async function byStructure(
  trials: readonly Trial<Structure>[],
  language: Language,
  shell: Shell,
): Promise<Verdict[]> {
  const inspected = await language.inspect!(trials, shell);
  const next = inspected.map((found, index) => {
    const { code, oracle } = trials[index]!;
    return found.class === 'pass' && oracle.behaviour ? { code, oracle: oracle.behaviour } : found;
  });
  return carryOn<Trial<Cases>, Verdict>(next, (open) => byCases(open, language, shell));
}

/** The oracles are all of one style, which the language supports. */
export function byStyle(
  trials: readonly Trial[],
  language: Language,
  shell: Shell,
): Promise<Verdict[]> {
  switch (trials[0]!.oracle.style) {
    case 'cases':
      return byCases(trials as Trial<Cases>[], language, shell);
    case 'asserts':
      return language.test!(trials as Trial<Asserts>[], shell);
    case 'structure':
      return byStructure(trials as Trial<Structure>[], language, shell);
    case 'inputs':
      return language.compare!(trials as Trial<Inputs>[], shell);
  }
}
