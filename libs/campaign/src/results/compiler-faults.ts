import { languageOf } from '@langbench/languages';
import {
  failedWhenRun,
  type ArmRun,
  type CompilerFault,
  type Conformance,
} from '@langbench/records';

type Fault = CompilerFault & Pick<Conformance, 'patterns'>;

/** The programs that a toolchain accepted and ran wrongly, before any sample is counted. */
export function compilerFaults(conformance: readonly Conformance[]): Fault[] {
  return conformance.flatMap(({ verdict, ...fault }) =>
    failedWhenRun(verdict)
      ? { ...fault, failed_samples: fault.patterns.length > 0 ? 0 : null }
      : [],
  );
}

/** Adds the arm's samples that use each construct, compiled and then failed. */
export function withFailuresOf({ arm, samples }: ArmRun, faults: Fault[]): Fault[] {
  const isSought = (fault: Fault): boolean =>
    fault.language === arm.language && fault.patterns.length > 0;
  if (!faults.some(isSought)) return faults;
  const { matcherFor } = languageOf({ name: arm.language });
  // Matching is slow, and samples of one problem are often the same program.
  const copies = new Map<string, number>();
  for (const { candidate, verdict } of samples)
    if (candidate && failedWhenRun(verdict))
      copies.set(candidate.code, (copies.get(candidate.code) ?? 0) + 1);
  const failures = [...copies].map(([code, count]) => ({ has: matcherFor!(code), count }));
  return faults.map((fault) => {
    if (!isSought(fault)) return fault;
    const more = failures.filter(({ has }) => fault.patterns.some(has));
    return {
      ...fault,
      failed_samples: more.reduce((sum, { count }) => sum + count, fault.failed_samples!),
    };
  });
}
