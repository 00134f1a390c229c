import { delimiter } from 'node:path';
import type { Isolation } from '@langbench/records';
import type { PythonInstallation } from './python';

export interface SandboxPlan {
  isolation: Isolation;
  python: PythonInstallation;
  /** The toolchain's files and folders, which appear read-only at their own paths. */
  mounts: readonly string[];
  /** A Python driver to import once, so that its jobs are forks and pay no start-up. */
  warmDriver?: string | undefined;
}

/** The few variables that every job has. */
export function environmentOf({ python }: SandboxPlan, scratch: string): Record<string, string> {
  return {
    TMPDIR: scratch,
    PYTHONPATH: python.path.join(delimiter),
    PYTHONHASHSEED: '0',
    PYTHONUTF8: '1',
    // Thread pools size themselves by the host's cores, which would spend the process limit.
    OMP_NUM_THREADS: '1',
    TOKIO_WORKER_THREADS: '1',
  };
}
