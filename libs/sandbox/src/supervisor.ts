import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, parse } from 'node:path';
import type { Writable } from 'node:stream';
import { driverFile } from '@langbench/files';
import { bubblewrap, runsAsRoot, SCRATCH } from './bubblewrap';
import type { Limit } from './job';
import { environmentOf, type SandboxPlan } from './plan';
import { pythonCommand } from './python';
import { seccompFilter } from './seccomp';

interface Response {
  code: number;
  exceeded: Limit | null;
  /** Whether the scratch folder could be put back as it was. */
  clean: boolean;
  outputs: Buffer[];
}

/** One running supervisor.py, and the wire format that it speaks. */
export interface Supervisor {
  ask(header: object, contents: readonly Uint8Array[]): Promise<Response>;
  stop(): Promise<void>;
}

/** Unused user ids. The process limit counts by user, so each of root's sandboxes takes its own. */
const SPARE_USERS = [61_184, 65_519] as const;

function commandOf(
  { isolation, python, mounts, warmDriver }: SandboxPlan,
  scratch: string,
): [string, ...string[]] {
  const confined = isolation === 'bubblewrap';
  const user = confined && runsAsRoot() ? String(randomInt(...SPARE_USERS)) : '';
  const supervisor = pythonCommand(python, 'supervisor.py');
  supervisor.push(scratch, user, parse(warmDriver ?? '').name);
  if (!confined) return supervisor;
  const visible = [
    python.executable,
    python.libraryFolder,
    ...python.packages,
    driverFile(),
    ...mounts,
  ];
  return [...bubblewrap(visible, python.packageFolders), '--seccomp', '3', ...supervisor];
}

export function startSupervisor(plan: SandboxPlan): Supervisor {
  const confined = plan.isolation === 'bubblewrap';
  const scratch = confined ? SCRATCH : mkdtempSync(join(tmpdir(), 'langbench-'));
  const [command, ...args] = commandOf(plan, scratch);
  const child = spawn(command, args, {
    stdio: ['pipe', 'pipe', 'pipe', confined ? 'pipe' : 'ignore'],
    // Out of reach of the terminal's Ctrl-C, which would look like a candidate's crash.
    detached: true,
    env: environmentOf(plan, scratch),
  });
  const stdin = child.stdin!;
  const stdout = child.stdout!;
  const stderr = child.stderr!;
  const filter = child.stdio[3] as Writable | null;
  let complaint = '';
  const note = (cause: unknown): void => void (complaint += String(cause));
  for (const emitter of [child, stdin, filter]) emitter?.on('error', note);
  stderr.on('data', note);
  filter?.end(seccompFilter());
  const ended = new Promise((resolve) => child.once('close', resolve));
  const chunks: AsyncIterator<Buffer> = stdout[Symbol.asyncIterator]();

  async function nextChunk(): Promise<Buffer> {
    const { done, value } = await chunks.next();
    if (!done) return value;
    await ended;
    throw new Error(`the sandbox stopped: ${complaint.trim() || 'it was killed'}`);
  }

  async function readResponse(): Promise<Response> {
    let start = await nextChunk();
    while (!start.includes('\n')) start = Buffer.concat([start, await nextChunk()]);
    let offset = start.indexOf('\n') + 1;
    const { sizes, ...header } = JSON.parse(start.toString('utf8', 0, offset)) as Response & {
      sizes: number[];
    };

    const parts = [start];
    let missing = sizes.reduce((sum, size) => sum + size, offset) - start.length;
    while (missing > 0) {
      const part = await nextChunk();
      parts.push(part);
      missing -= part.length;
    }
    const body = Buffer.concat(parts);
    const outputs = sizes.map((size) => {
      offset += size;
      return body.subarray(offset - size, offset);
    });
    return { ...header, outputs };
  }

  return {
    ask(header, contents) {
      const json = Buffer.from(JSON.stringify(header));
      stdin.cork();
      for (const part of [String(json.length).padStart(8), json, ...contents]) stdin.write(part);
      stdin.uncork();
      return readResponse();
    },
    async stop() {
      stdin.end();
      stdout.destroy();
      await ended;
    },
  };
}
