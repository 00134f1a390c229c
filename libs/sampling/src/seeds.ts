import type { Ask } from './request';
import type { Source } from './source';

/**
 * Sends some requests a second time, through `again`, and says whether each got the same reply.
 * It picks problems where two seeds gave two replies: a model may say one thing whatever the seed.
 */
export async function honoursSeed(
  asks: Iterable<Ask>,
  checks: number,
  { first, again }: { first: Source; again: Source },
): Promise<boolean | null> {
  const textOf = (source: Source, ask: Ask): string | undefined => {
    const answer = source.answer(ask);
    return 'reply' in answer ? answer.reply.text : undefined;
  };
  const telling: Ask[] = [];
  let previous: Ask | undefined;
  for (const ask of asks) {
    if (telling.length === checks) break;
    if (ask.index === 1) {
      const one = textOf(first, ask);
      const other = textOf(first, previous!);
      if (one && other && one !== other) telling.push(ask);
    }
    previous = ask;
  }
  await again.fetch(telling);
  const repeated = telling.filter((ask) => textOf(again, ask) !== undefined);
  if (repeated.length === 0) return null;
  return repeated.every((ask) => textOf(again, ask) === textOf(first, ask));
}
