import { realpathSync } from 'node:fs';
import { CheckFailure, InputError } from '@langbench/records';
import which from 'which';
import type { Installation } from '../language';
import { versionOf } from '../version';

export async function locateVox(): Promise<Installation> {
  const named = process.env['VOX_BIN'];
  const found = await which(named || 'vox', { nothrow: true });
  if (named && !found)
    throw new InputError(`VOX_BIN is "${named}", which is not an executable file`);
  if (!found) {
    throw new CheckFailure(
      'Vox is not installed. Build github.com/vox-foundation/vox, then set VOX_BIN or put vox on PATH',
    );
  }
  const executable = realpathSync(found);
  const version = await versionOf(executable, ['--version']);
  return {
    executable,
    version: version.replace(/^vox /, ''),
    commit: /\(([\da-f]{7,})\)/.exec(version)?.[1] ?? null,
    mounts: [executable],
    files: [executable],
  };
}
