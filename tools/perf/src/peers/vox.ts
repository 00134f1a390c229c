import { findToolchain } from '@langbench/languages';
import type { Method } from './one-by-one';

const CANARY = 'fn main() to str {\n    assert(false)\n    return "ok"\n}\n';

const passes = (file: string): string =>
  `{ "$vox" check "$sample/${file}" && timeout -s KILL 60 "$vox" run --mode interp "$sample/${file}"; }`;

/** Vox's own harness: check and run with a canary, then with the tests. A failed check skips its run. */
export async function canaryThenTests(): Promise<Method> {
  return {
    files: (code, tests) => ({
      'canary.vox': `${code}\n\n${CANARY}`,
      'tests.vox': `${code}\n\n${tests.slice(tests.search(/^fn main\(/m))}`,
    }),
    script: `! ${passes('canary.vox')} && ${passes('tests.vox')}`,
    env: { vox: (await findToolchain({ name: 'vox' })).executable },
  };
}
