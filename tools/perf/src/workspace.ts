import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { starterFiles } from '@langbench/campaign';
import { packageFile, writeJson, writeText } from '@langbench/files';

/** Makes the folder an Nx workspace with this checkout's packages. */
export function makeWorkspace(root: string): void {
  for (const name of ['nx.json', '.env', '.gitignore']) cpSync(packageFile(name), join(root, name));
  symlinkSync(packageFile('node_modules'), join(root, 'node_modules'));
  writeJson(join(root, 'package.json'), { name: 'workspace' });
}

/** The same, with the bench that `init` leaves. It gives the path of its bench.yaml. */
export function starterWorkspace(root: string): string {
  for (const [path, bytes] of starterFiles({ directory: 'bench', corpus: 'starter' }))
    writeText(join(root, path), String(bytes));
  makeWorkspace(root);
  return join(root, 'bench', 'bench.yaml');
}
