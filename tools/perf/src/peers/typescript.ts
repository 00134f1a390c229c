import { join } from 'node:path';
import { execa } from 'execa';
import type { Method } from './one-by-one';

/** MultiPL-E's method and time limits, on the native compiler: `tsc`, then `node`. */
export async function tscThenNode(folder: string): Promise<Method> {
  await execa('npm', ['install', '--prefix', folder, 'typescript@7']);
  return {
    files: (code, tests) => ({ 'sample.ts': `${code}\n${tests}` }),
    script:
      'timeout 15 "$tsc" --target esnext "$sample/sample.ts" && timeout 15 "$node" "$sample/sample.js"',
    env: { tsc: join(folder, 'node_modules/.bin/tsc'), node: process.execPath },
  };
}
