import { scoreArm, scoreRun, type Circumstances, type ScoredArm } from '@langbench/analysis';
import { CompilerFault, type ArmRun, type Report } from '@langbench/records';
import { compilerFaults, withFailuresOf } from './compiler-faults';

/** The score stage and a replay both come here. No arm's replies outlive its turn. */
export function reportOf(
  circumstances: Circumstances,
  arms: Iterable<ArmRun>,
  { not_run, coverage }: Pick<Report, 'not_run' | 'coverage'>,
): Report {
  const scored: ScoredArm[] = [];
  let faults = compilerFaults(circumstances.conformance);
  for (const arm of arms) {
    scored.push(scoreArm(arm, circumstances));
    faults = withFailuresOf(arm, faults);
  }
  const compiler_faults = faults
    .map((fault) => CompilerFault.strip().parse(fault))
    .toSorted((a, b) => (b.failed_samples ?? -1) - (a.failed_samples ?? -1));
  const report = scoreRun(scored, circumstances);
  const run_complete = report.run_complete && !not_run.some(({ missing }) => missing);
  return { ...report, run_complete, not_run, coverage, compiler_faults };
}
