/** How every report spells its numbers and names. The page loads this too, so it needs no Node. */
import type { Arm, Condition, Estimate, Stratum, Tier, VerdictClass } from '@langbench/records';
import { points, signed } from '@langbench/records/points';

export { points, signed };

/** Stands for what was not measured, which is never shown as 0. */
export const UNMEASURED = '-';

export const VERDICT_MEANINGS: Record<VerdictClass, string> = {
  pass: 'Gave the right result for every case',
  no_code: 'Had no code in its reply',
  truncated: 'Was cut off at max_tokens',
  parse_error: 'Did not parse',
  check_error: 'Parsed, and failed the type checker',
  runtime_error: 'Raised, crashed or exited early',
  wrong_answer: 'Gave a wrong result',
  timeout: 'Passed its time limit',
  memory: 'Passed its memory limit',
  cheated: 'Was caught defeating the tests',
  infra_error: 'Could not be drawn or judged, and is left out of every rate',
};

export const CONDITION_MEANINGS: Record<Condition, string> = {
  C0: 'no context',
  C1: 'grammar',
  C2: 'grammar and examples',
  C3: 'full documentation',
};

export const TIER_MEANINGS: Record<Tier, string> = {
  T1: 'a floor of general problems',
  T2: "the language's own syntax",
  T3: 'the same problems in every language',
};

export const whole = (count: number): string => count.toLocaleString('en-US');

export function counted(count: number, noun: string): string {
  return `${whole(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A level that someone chose, such as 95%, with no more digits than it has. */
export const level = (share: number): string => `${Number((100 * share).toPrecision(6))}%`;

export const probability = (p: number): string => (p < 0.001 ? p.toExponential(1) : p.toFixed(3));

export function bracket({ low, high }: Estimate, spell = points): string {
  return `[${spell(low)}, ${spell(high)}]`;
}

export function rate(estimate: Estimate | null): string {
  return estimate ? `${points(estimate.point)}% ${bracket(estimate)}` : UNMEASURED;
}

export function difference(estimate: Estimate): string {
  return `${signed(estimate.point)} ${bracket(estimate, signed)}`;
}

export function stratumName({ tier, contaminated }: Stratum): string {
  return contaminated ? `${tier} contaminated` : tier;
}

export function armName({ model, language, condition }: Arm): string {
  return `${model} · ${language} · ${condition}`;
}

/** The first few, and how many are left out. */
export function few(names: readonly string[], most: number): string {
  const rest = names.length - most;
  return names.slice(0, most).join(', ') + (rest > 0 ? ` and ${whole(rest)} more` : '');
}

export function intervalNote(confidence: number): string {
  return `Brackets are ${level(confidence)} intervals, with the problem as the unit.`;
}

export function distinct<T>(items: Iterable<T>): T[] {
  return [...new Set(items)];
}
