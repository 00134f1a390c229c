import { existsSync } from 'node:fs';
import { packageFile, readText } from '@langbench/files';
import { CheckFailure, type ArmRun, type Isolation } from '@langbench/records';
import { sandboxFault } from '@langbench/sandbox';

export function requireSandbox(): void {
  const fault = sandboxFault();
  if (fault) throw new CheckFailure(`Model output runs only in a sandbox, and ${fault}`);
}

/** For the workspace's own programs, which may run under limits alone. */
export function isolationHere(): Isolation {
  return sandboxFault() ? 'limits' : 'bubblewrap';
}

type Source = Pick<ArmRun, 'arm' | 'model_identity'>;

/** A replayed arm's digest is of its file. Handed-over replies could claim any. */
function isShipped({ arm, model_identity }: Source): boolean {
  const list = packageFile('fixtures', 'recordings', 'SHA256SUMS');
  const digest = arm.replayed && model_identity['recording_sha256'];
  return Boolean(digest && existsSync(list) && readText(list).includes(digest));
}

/** The recordings that came with langbench are known to be harmless. Other replies need the sandbox. */
export function assertMayRun(arms: readonly Source[]): void {
  if (!arms.every(isShipped)) requireSandbox();
}
