import { languageOf, type Language, type Trial } from '@langbench/languages';
import {
  CheckFailure,
  InputError,
  type Cases,
  type Oracle,
  type Verdict,
} from '@langbench/records';
import type { Pool } from './pool';
import type { Setting } from './worker';

const CASES: Cases = {
  style: 'cases',
  signature: { name: 'probe_twice', parameters: [{ name: 'n', type: 'int' }], returns: 'int' },
  cases: [
    { args: [21], returns: 42 },
    { args: [-3], returns: -6 },
  ],
};

function controlOracle(language: Language, style: Oracle['style']): Oracle | undefined {
  const { good: reference, tests = '', pattern = '' } = language.controls;
  const entryPoint = CASES.signature.name;
  const [base_input, plus_input] = CASES.cases.map(({ args }) => [args]);
  switch (style) {
    case 'cases':
      return language.call && CASES;
    case 'asserts':
      return language.test && { style, entryPoint, reference, tests };
    case 'structure':
      return language.inspect && { style, features: [], patterns: [pattern], behaviour: null };
    case 'inputs':
      return (
        language.compare && {
          style,
          entryPoint,
          reference,
          row: JSON.stringify({ base_input, plus_input, atol: 0 }),
        }
      );
  }
}

/** The toolchain got a control program wrong. */
export class UnsoundToolchain extends CheckFailure {
  readonly verdict: Verdict;

  constructor(program: string, verdict: Verdict) {
    super(`${program} got ${verdict.class}, so nothing was verified. ${verdict.detail}`.trim());
    this.verdict = verdict;
  }
}

/**
 * A broken toolchain or sandbox must never look like a model that scored 0, or 100. So a known-good
 * and a known-bad program first go the way that the candidates will. Any `company` follows them
 * in the same batch, and its verdicts are given only if theirs were right.
 */
export async function proveSound(
  pool: Pool,
  setting: Setting,
  style: Oracle['style'],
  company: readonly Trial[] = [],
): Promise<Verdict[]> {
  const language = languageOf(setting.toolchain.settings);
  const { title, controls } = language;
  const oracle = controlOracle(language, style);
  if (!oracle) throw new InputError(`${title} cannot answer problems that are judged by ${style}`);
  const trials = [controls.good, controls.bad].map((code) => ({ code, oracle }));
  const [good, bad, ...rest] = await pool.call('verify', {
    setting,
    batch: [...trials, ...company],
  });
  if (good!.class !== 'pass') throw new UnsoundToolchain(`${title}'s known-good program`, good!);
  if (bad!.class !== 'wrong_answer')
    throw new UnsoundToolchain(`${title}'s known-bad program`, bad!);
  return rest;
}
