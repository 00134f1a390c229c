import { existsSync } from 'node:fs';
import { packageFile, readText } from '@langbench/files';
import { CheckFailure } from '@langbench/records';
import { sandboxFault } from '@langbench/sandbox';

export function requireSandbox(): void {
  const fault = sandboxFault();
  if (fault) throw new CheckFailure(`Model output runs only in a sandbox, and ${fault}`);
}

/** Whether a model's replies are a recording that came with langbench, and so are known to be harmless. */
export function isShipped(identity: Record<string, string>): boolean {
  const [digest, list] = [
    identity['recording_sha256'],
    packageFile('fixtures', 'recordings', 'SHA256SUMS'),
  ];
  return digest !== undefined && existsSync(list) && readText(list).includes(digest);
}
