import { languageOf } from '@langbench/languages';
import {
  failedWhenRun,
  groupsOf,
  type ArmRun,
  type CompilerFault,
  type Conformance,
} from '@langbench/records';
import { sum } from '@langbench/stats';

/** By conformance program, how many of an arm's samples use its construct, compiled and failed. */
export type Failures = Record<string, number>;

export function failuresOf(
  { arm, samples }: ArmRun,
  conformance: readonly Conformance[],
): Failures {
  const sought = conformance.filter(
    ({ language, patterns }) => language === arm.language && patterns.length > 0,
  );
  if (sought.length === 0) return {};
  const { matcherFor } = languageOf({ name: arm.language });
  const failed = samples.flatMap(({ candidate, verdict }) =>
    candidate && failedWhenRun(verdict) ? candidate.code : [],
  );
  const failures: Failures = Object.fromEntries(sought.map(({ program }) => [program, 0]));
  // Matching is slow, and samples of one problem are often the same program.
  for (const copies of groupsOf(failed, (code) => code)) {
    const has = matcherFor!(copies[0]);
    for (const { program, patterns } of sought)
      if (patterns.some(has)) failures[program]! += copies.length;
  }
  return failures;
}

/** The programs that a toolchain accepted and ran wrongly, with the most failed samples first. */
export function compilerFaults(
  conformance: readonly Conformance[],
  arms: readonly { language: string; failures: Failures }[],
): CompilerFault[] {
  return conformance
    .filter(({ verdict }) => failedWhenRun(verdict))
    .map(({ language, program, construct, patterns }) => {
      const own = arms.filter((arm) => arm.language === language);
      const failed_samples =
        patterns.length > 0 ? sum(own.map(({ failures }) => failures[program]!)) : null;
      return { language, program, construct, failed_samples };
    })
    .toSorted((a, b) => (b.failed_samples ?? -1) - (a.failed_samples ?? -1));
}
