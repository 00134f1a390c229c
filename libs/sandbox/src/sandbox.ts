import { idleSeconds, MOST_PROCESSES, OUTPUT_MB, type Job, type JobResult } from './job';
import type { SandboxPlan } from './plan';
import { runPortably } from './portable';
import { pythonCommand } from './python';
import { startSupervisor, type Supervisor } from './supervisor';

/** Runs jobs one at a time. It starts with the first and stays up until closed. */
export class Sandbox {
  readonly #plan: SandboxPlan;
  readonly #warmCommand: readonly string[] | undefined;
  #supervisor: Supervisor | undefined;

  constructor(plan: SandboxPlan) {
    this.#plan = plan;
    this.#warmCommand = plan.warmDriver ? pythonCommand(plan.python, plan.warmDriver) : undefined;
  }

  /** Rejects only when the sandbox itself fails: whatever the job does is in the result. */
  async run(job: Job): Promise<JobResult> {
    if (process.platform !== 'linux' && this.#plan.isolation === 'limits')
      return runPortably(job, this.#plan);
    const input = Buffer.from(job.input ?? '');
    const files = Object.entries(job.files ?? {}).map(([name, content]) => ({
      name,
      bytes: typeof content === 'string' ? Buffer.from(content) : content,
    }));
    const warm = this.#warmCommand?.every((word, index) => word === job.command[index]) ?? false;
    const header = {
      warm,
      argv: job.command.slice(warm ? this.#warmCommand?.length : 0),
      env: job.env ?? {},
      inputBytes: input.length,
      files: files.map(({ name, bytes }) => [name, bytes.length]),
      readOnly: job.readOnly ?? false,
      collect: job.collect ?? [],
      cpuSeconds: job.limits.cpu_seconds,
      idleSeconds: job.idleSeconds ?? idleSeconds(job.limits),
      memoryBytes: job.limits.memory_mb * 2 ** 20,
      fileBytes: OUTPUT_MB * 2 ** 20,
      processes: MOST_PROCESSES,
    };

    this.#supervisor ??= startSupervisor(this.#plan);
    let reusable = false;
    try {
      const contents = [input, ...files.map(({ bytes }) => bytes)];
      const { code, exceeded, clean, outputs } = await this.#supervisor.ask(header, contents);
      reusable = clean;
      const [stdout = '', stderr = '', report = ''] = outputs.slice(0, 3).map(String);
      return { code, exceeded, stdout, stderr, report, collected: outputs.slice(3) };
    } finally {
      if (!reusable) await this.close();
    }
  }

  async close(): Promise<void> {
    const supervisor = this.#supervisor;
    this.#supervisor = undefined;
    await supervisor?.stop();
  }
}
