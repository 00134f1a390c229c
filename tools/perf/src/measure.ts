import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile, readJsonLines } from '@langbench/files';
import { execa, type Options } from 'execa';
import { z } from 'zod';

export interface Measurement {
  seconds: number;
  /** Of the process and all its descendants together. */
  peakMb: number;
}

/** Times a peer and langbench on the same files, and prints both. It may write in the folder. */
export type Comparison = (samples: string, problems: string, folder: string) => Promise<void>;

const SAMPLE_MS = 250;

/** Proportional set size, which counts a page that forks share once in all. */
function treeKb(pid: string): number {
  try {
    const own = Number(
      /^Pss:\s+(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, 'utf8'))?.[1] ?? 0,
    );
    const children = readdirSync(`/proc/${pid}/task`).flatMap((thread) =>
      readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').split(' ').filter(Boolean),
    );
    return children.reduce((sum, child) => sum + treeKb(child), own);
  } catch {
    // It ended while it was being read.
    return 0;
  }
}

/** Times a whole process, from before it starts until it has exited. */
export async function measure(
  command: string,
  args: string[],
  options: Options = {},
): Promise<Measurement> {
  const started = performance.now();
  const child = execa(command, args, { stdin: 'ignore', stdout: 'ignore', ...options });
  let peakKb = 0;
  let sampler: NodeJS.Timeout;
  (function sample(): void {
    peakKb = Math.max(peakKb, treeKb(String(child.pid)));
    // Often at first, or a short command would end unseen.
    sampler = setTimeout(sample, Math.min(SAMPLE_MS, 20 + (performance.now() - started) / 5));
  })();
  await child.finally(() => clearTimeout(sampler));
  return { seconds: (performance.now() - started) / 1000, peakMb: peakKb / 1024 };
}

/**
 * A virtual environment, with one `pip install` for each list of arguments. Both sides use the
 * Python that this gives, so that a sample finds the same packages in each.
 */
export async function installPeer(folder: string, ...installs: string[][]): Promise<string> {
  await execa('python3', ['-m', 'venv', join(folder, 'peer')]);
  const python = join(folder, 'peer', 'bin', 'python');
  for (const args of installs) await execa(python, ['-m', 'pip', 'install', ...args]);
  return python;
}

const OurResult = z.object({
  task_id: z.coerce.string(),
  passed: z.boolean(),
  result: z.string(),
  class: z.string(),
});

/** Times `langbench evaluate --no-cache`, and reads what it said of each sample. */
export async function measureEvaluate(
  samples: string,
  problems: string,
  folder: string,
  python?: string,
): Promise<Measurement & { results: z.infer<typeof OurResult>[] }> {
  const out = join(folder, 'ours.jsonl');
  const args = ['evaluate', samples, '--problems', problems, '--out', out, '--no-cache'];
  const measured = await measureCommand(args, {
    env: python ? { PYTHON_BIN: python } : {},
  });
  return { ...measured, results: readJsonLines(out, OurResult).map(({ value }) => value) };
}

/** Times `langbench` with these arguments. */
export function measureCommand(args: string[], options?: Options): Promise<Measurement> {
  return measure(process.execPath, [packageFile('tools/cli/bin.js'), ...args], options);
}

export function shownAs({ seconds, peakMb }: Measurement): string {
  return `${seconds.toFixed(seconds < 10 ? 2 : 1)} s, peak ${peakMb.toFixed(0)} MB`;
}

export function printComparison(
  title: string,
  peer: Measurement,
  ours: Measurement,
  notes: string,
): void {
  const ratio = (peer.seconds / ours.seconds).toFixed(1);
  console.log(
    `${title}\n  peer:      ${shownAs(peer)}\n  langbench: ${shownAs(ours)}\n  ${ratio}x faster. ${notes}\n`,
  );
}
