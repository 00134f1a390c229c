/** The two Node processes that a batch of candidates shares: one checks them, one runs them. */
import { driverFile } from '@langbench/files';
import { verdict, type Limits, type Verdict } from '@langbench/records';
import type { JobResult } from '@langbench/sandbox';
import { z } from 'zod';
import { carryOn, isVerdict } from '../batch';
import { companyLimits, shareSeconds, sharingAProcess } from '../company';
import { checkerLimitVerdict, endedEarly, limitVerdict, TOOLCHAIN_LIMITS } from '../jobs';
import type { Outcome, Shell } from '../language';
import { reported, ReportedOutcome, trustedReport } from '../reports';
import type {
  Checked,
  Compiled,
  CompilerRequest,
  Runnable,
  RunnerRequest,
  Source,
} from './protocol';

/** Even a candidate that got out of its context would find nothing to change and no way to run code. */
const HARDENING = [
  '--frozen-intrinsics',
  '--disallow-code-generation-from-strings',
  '--no-warnings',
];
/** `Math.random` starts from this in every context, so that a verdict can be repeated. */
const SEEDED = '--random-seed=1';

function runNode(
  shell: Shell,
  args: string[],
  request: CompilerRequest | RunnerRequest,
  limits: Limits,
): Promise<JobResult> {
  // Told its real ceiling, V8 collects garbage before the sandbox would count it against the program.
  const heap = `--max-old-space-size=${Math.floor(limits.memory_mb * 0.75)}`;
  return shell.run({
    command: [shell.executable, heap, ...args],
    input: JSON.stringify(request),
    limits,
  });
}

export function runCompiler(
  shell: Shell,
  task: CompilerRequest['task'],
  sources: readonly Source[],
): Promise<JobResult> {
  const request = { task, sources, compiler: shell.tools!['compiler']! };
  return runNode(shell, [driverFile('typescript-compiler.cjs')], request, TOOLCHAIN_LIMITS);
}

function check(sources: readonly Source[], shell: Shell): Promise<(Compiled | Verdict)[]> {
  const resultsOf = (result: JobResult): (Compiled | Verdict)[] =>
    trustedReport<Checked[]>(result).map((one) =>
      'js' in one ? one : verdict(one.class, one.detail),
    );
  return sharingAProcess(
    sources,
    async (batch) => {
      const result = await runCompiler(shell, 'check', batch);
      return result.exceeded || result.code !== 0 ? undefined : resultsOf(result);
    },
    async (source) => {
      const result = await runCompiler(shell, 'check', [source]);
      return checkerLimitVerdict(result) ?? resultsOf(result)[0]!;
    },
  );
}

const Outcomes = z.array(ReportedOutcome.nullable());

function run(programs: readonly Runnable[], shell: Shell): Promise<Outcome[]> {
  const { limits } = shell;
  const args = [...HARDENING, SEEDED, driverFile('typescript-runner.cjs')];
  const shareMs = Math.ceil(shareSeconds(limits) * 1000);
  const outcomesOf = ({ report }: JobResult): (Outcome | undefined)[] | undefined =>
    reported(report, Outcomes)?.map((outcome) => outcome ?? undefined);
  return sharingAProcess(
    programs,
    async (batch) => {
      const result = await runNode(
        shell,
        args,
        { programs: batch, shareMs },
        companyLimits(limits, batch.length),
      );
      return result.exceeded ? undefined : outcomesOf(result);
    },
    async (program) => {
      const result = await runNode(shell, args, { programs: [program] }, limits);
      return limitVerdict(result, limits) ?? outcomesOf(result)?.[0] ?? endedEarly(result);
    },
  );
}

/** Checks every source, and runs those that pass in the way that `runnable` says. */
export async function checkAndRun(
  sources: readonly Source[],
  runnable: (compiled: Compiled, index: number) => Runnable,
  shell: Shell,
): Promise<Outcome[]> {
  const checked = await check(sources, shell);
  const runnables = checked.map((one, index) => (isVerdict(one) ? one : runnable(one, index)));
  return carryOn<Runnable, Outcome>(runnables, (programs) => run(programs, shell));
}
