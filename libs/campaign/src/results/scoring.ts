import { scoreArm, scoreRun, type Circumstances } from '@langbench/analysis';
import type { Report } from '@langbench/records';
import { compilerFaults } from './compiler-faults';
import type { Scorecard } from './scorecards';

/** The score stage and a replay both come here. No arm's samples outlive its turn. */
export function reportOf(
  circumstances: Circumstances,
  scorecards: Iterable<Scorecard>,
  { not_run, coverage }: Pick<Report, 'not_run' | 'coverage'>,
): Report {
  const arms = Array.from(scorecards, (scorecard) => ({
    ...scoreArm(scorecard, circumstances),
    language: scorecard.arm.language,
    failures: scorecard.failures,
  }));
  const compiler_faults = compilerFaults(circumstances.conformance, arms);
  const report = scoreRun(arms, circumstances);
  const run_complete = report.run_complete && !not_run.some(({ missing }) => missing);
  return { ...report, run_complete, not_run, coverage, compiler_faults };
}
