import { isPutOff } from '@langbench/languages';

/** Splits items evenly into batches of at most `most`, as many for each worker as for the next. */
export function batches<T>(items: readonly T[], most: number, workers = 1): T[][] {
  const worthSplitting = items.length > most / 2 ? workers : 1;
  const count = worthSplitting * Math.ceil(items.length / most / worthSplitting);
  const size = Math.ceil(items.length / count);
  return Array.from({ length: Math.ceil(items.length / size) || 0 }, (_, index) =>
    items.slice(index * size, (index + 1) * size),
  );
}

/** Sends a batch, and then by itself each item that was put off. */
export async function sendWhole<T, R extends object>(
  batch: readonly T[],
  send: (items: readonly T[]) => Promise<R[]>,
): Promise<R[]> {
  const results = await send(batch);
  return Promise.all(
    results.map(async (result, at) => (isPutOff(result) ? (await send([batch[at]!]))[0]! : result)),
  );
}
