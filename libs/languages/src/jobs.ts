/** The limits that jobs run under, and the verdicts on those that do not finish. */
import { verdict, type Limits, type Verdict } from '@langbench/records';
import { idleSeconds, OUTPUT_MB, type JobResult } from '@langbench/sandbox';

/** For a toolchain's own work of reading and checking, which is not the candidate's to pay for. */
export const TOOLCHAIN_LIMITS: Limits = { cpu_seconds: 30, memory_mb: 2048 };

const OUT_OF_MEMORY = /out of memory|memory allocation of \d+ bytes failed/i;

/** The verdict on a job that a limit stopped, or undefined if none did. */
export function limitVerdict(
  { exceeded, code, stderr }: JobResult,
  limits: Limits,
): Verdict | undefined {
  // A runtime that is refused memory aborts before it is seen to hold too much.
  const aborted = code < 0 && OUT_OF_MEMORY.test(stderr) ? 'memory' : null;
  switch (exceeded ?? aborted) {
    case 'cpu':
      return verdict('timeout', `used over ${limits.cpu_seconds} s of CPU time`);
    case 'idle':
      return verdict('timeout', `waited for over ${idleSeconds(limits)} s`);
    case 'memory':
      return verdict('memory', `used over ${limits.memory_mb} MB of memory`);
    case 'output':
      return verdict('runtime_error', `printed over ${OUTPUT_MB} MB`);
    case 'disk':
      return verdict('runtime_error', 'filled its disk space');
    default:
      return undefined;
  }
}

/** The verdict on a candidate that drove its own type checker past a limit. */
export function checkerLimitVerdict(result: JobResult): Verdict | undefined {
  const stopped = limitVerdict(result, TOOLCHAIN_LIMITS);
  return stopped && { ...stopped, compiled: false, detail: `the checker ${stopped.detail}` };
}

export function endedEarly({ code }: JobResult): Verdict {
  const how = code < 0 ? `was killed by signal ${-code}` : `exited with code ${code}`;
  return verdict('runtime_error', `${how} before it was done`);
}
