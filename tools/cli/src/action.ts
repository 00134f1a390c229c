import type { Monitor } from '@langbench/records';

/** Takes the monitor, then the command's arguments, then its flags. */
type Action = (monitor: Monitor, ...given: never[]) => unknown;

/**
 * Gives handlers that load their module only once they are called.
 * Results go to standard output, and progress to standard error.
 */
export function actionsIn<Name extends string>(load: () => Promise<Record<Name, Action>>) {
  return (name: Name) =>
    async (...given: unknown[]): Promise<void> => {
      const [{ attended }, actions] = await Promise.all([import('@langbench/report'), load()]);
      process.exitCode = await attended(process.stderr, async (monitor) => {
        await actions[name](monitor, ...(given as never[]));
      });
    };
}
