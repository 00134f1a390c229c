import type { Monitor } from '@langbench/records';
import type { Bench } from '../bench';

export interface StageOptions {
  /** The path of bench.yaml. */
  config: string;
  /** Narrows the run to one problem. Only `identity` reads it, and tells the rest through its output. */
  problem?: string | undefined;
  /** For a host that only samples. `identity` then looks for no toolchain. */
  withoutToolchains?: boolean;
}

export type Stage = (bench: Bench, monitor: Monitor, options: StageOptions) => Promise<void>;
