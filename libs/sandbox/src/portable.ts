/**
 * Runs a job where the supervisor cannot run, as on macOS and Windows. Only trusted code comes here.
 * It is held to the output limit and to the time that it may use or wait, but not to one on memory.
 */
import { spawnSync } from 'node:child_process';
import {
  closeSync,
  existsSync,
  mkdtempSync,
  openSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { constants, tmpdir } from 'node:os';
import { join } from 'node:path';
import { idleSeconds, OUTPUT_MB, type Job, type JobResult, type Limit } from './job';
import { environmentOf, type SandboxPlan } from './plan';

/** Every job pays for a new process here. */
const START_SECONDS = 1;
/** Only the clock can be read here, and a verdict by the clock is never cached. */
const LIMIT_BY_ERROR: Record<string, Limit> = { ETIMEDOUT: 'idle', ENOBUFS: 'output' };

export function runPortably(job: Job, plan: SandboxPlan): JobResult {
  const scratch = mkdtempSync(join(tmpdir(), 'langbench-'));
  // A file and not a pipe, since drivers ask for its size, and may erase it.
  writeFileSync(join(scratch, '.input'), job.input ?? '');
  const input = openSync(join(scratch, '.input'), 'r+');
  try {
    for (const [name, content] of Object.entries(job.files ?? {}))
      writeFileSync(join(scratch, name), content, { mode: 0o700 });
    const [command, ...args] = job.command;
    const seconds =
      START_SECONDS + job.limits.cpu_seconds + (job.idleSeconds ?? idleSeconds(job.limits));
    const { status, signal, error, output } = spawnSync(command!, args, {
      cwd: scratch,
      env: { ...environmentOf(plan, scratch), ...job.env },
      stdio: [input, 'pipe', 'pipe', 'pipe'],
      timeout: Math.ceil(1000 * seconds),
      killSignal: 'SIGKILL',
      maxBuffer: OUTPUT_MB * 2 ** 20,
    });
    const [, stdout, stderr, report] = output ?? [];
    return {
      code: status ?? (signal ? -constants.signals[signal] : 127),
      exceeded: LIMIT_BY_ERROR[(error as NodeJS.ErrnoException | undefined)?.code ?? ''] ?? null,
      stdout: String(stdout ?? ''),
      stderr: String(stderr ?? `cannot run ${command}: ${error?.message}`),
      report: String(report ?? ''),
      collected: (job.collect ?? [])
        .map((name) => join(scratch, name))
        .map((file) => (existsSync(file) ? readFileSync(file) : Buffer.alloc(0))),
    };
  } finally {
    closeSync(input);
    rmSync(scratch, { recursive: true, force: true });
  }
}
