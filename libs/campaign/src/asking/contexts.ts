import { describeLeak, HeldOutIndex, type Problem } from '@langbench/corpus';
import { readSource, shown } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { CheckFailure } from '@langbench/records';
import { contextsFor, type Context } from '@langbench/sampling';
import type { Bench } from '../bench';
import { outputs } from '../outputs';

export function contextsOf(bench: Bench): Context[] {
  return contextsFor(bench.languages.map(languageOf), bench.conditions, bench.contexts);
}

/** A context goes through the same gate as training data. */
export async function assertNothingHeldOut(
  bench: Bench,
  corpus: readonly Problem[],
): Promise<void> {
  const files = new Set(contextsOf(bench).flatMap((context) => context.files));
  if (files.size === 0) return;
  const index = new HeldOutIndex(corpus, outputs.preregistration.read(bench).leakage);
  const faults: string[] = [];
  for (const file of files) {
    for (const leak of await index.leaksIn([readSource(file)]))
      faults.push(`${describeLeak(shown(file), leak)}; take it out of the context`);
  }
  if (faults.length > 0) throw new CheckFailure(faults.join('\n'));
}
