import { findToolchain } from '@langbench/languages';
import type { Method } from './one-by-one';

/** MultiPL-E's method and time limits: plain `rustc`, then a run. It is spared rustup's shim. */
export async function rustcThenRun(): Promise<Method> {
  return {
    files: (code, tests) => ({ 'sample.rs': `${code}\n${tests}` }),
    script: 'timeout 15 "$rustc" "$sample/sample.rs" && timeout 5 ./sample',
    env: { rustc: (await findToolchain({ name: 'rust' })).executable },
  };
}
