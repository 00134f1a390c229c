/** The gate between training data and the held-out problems. */
import { describeLeak, HeldOutIndex, loadProblems, type Leak } from '@langbench/corpus';
import { closing, fileDigest, harness, shown, streamText, type Shelf } from '@langbench/files';
import { digestOf, InputError, type LeakageRule, type Monitor } from '@langbench/records';
import type { Bench } from '../bench';
import { openCache } from '../cache';
import { outputs } from '../outputs';
import { filesAt, surveyOf } from '../sources';

const MOST_LEAKS_NAMED = 10;

async function holdsText(files: readonly string[]): Promise<boolean> {
  for (const file of files)
    for await (const piece of streamText(file)) if (piece.trim()) return true;
  return false;
}

async function trainingFiles(paths: readonly string[]): Promise<string[]> {
  // A failed export would otherwise pass for clean data.
  for (const path of paths)
    if (!(await holdsText(filesAt(path))))
      throw new InputError(
        `${shown(path)}: is empty, so there is nothing to search; export it again`,
      );
  return paths.flatMap(filesAt);
}

function scan(index: HeldOutIndex, file: string, monitor: Monitor): Promise<Leak[]> {
  monitor.log(`Searching ${shown(file)} for held-out problems.`);
  return index.leaksIn(streamText(file, monitor.signal));
}

export interface Leakage {
  held_out: number;
  unsearchable: string[];
  leaks: (Leak & { file: string })[];
}

/** Searches training files, or folders of them, for the held-out problems of some corpora. */
export async function leakage(
  training: readonly string[],
  corpora: readonly string[],
  rule: LeakageRule,
  monitor: Monitor,
): Promise<Leakage> {
  const index = new HeldOutIndex(loadProblems(corpora), rule);
  if (index.size === 0)
    throw new InputError(`${corpora.map(shown).join(', ')}: holds no held-out problems`);
  const leaks: Leakage['leaks'] = [];
  for (const file of await trainingFiles(training))
    for (const leak of await scan(index, file, monitor)) leaks.push({ file: shown(file), ...leak });
  return { held_out: index.size, unsearchable: index.unsearchable, leaks };
}

/**
 * Why a model with this training data may not be scored, or undefined if it may. A file is read
 * again only when it, the corpus or the rule has changed. A narrowed run publishes nothing, and so
 * is not held up.
 */
export async function leakageFault(
  bench: Bench,
  trainingData: readonly string[],
  digests: Shelf<string>,
  monitor: Monitor,
): Promise<string | undefined> {
  const corpus = outputs.corpus.read(bench);
  if (trainingData.length === 0 || corpus.only !== undefined) return undefined;
  const rule = outputs.preregistration.read(bench).leakage;
  let index: HeldOutIndex | undefined;
  const found: string[] = [];
  await closing(openCache<Leak[]>(bench, 'leaks'), async (shelf) => {
    for (const file of await trainingFiles(trainingData)) {
      const key = digestOf([harness().digest, corpus, rule, await fileDigest(file, digests)]);
      if (!shelf.get(key)) {
        index ??= new HeldOutIndex(surveyOf(bench).problems, rule);
        shelf.put([[key, await scan(index, file, monitor)]]);
      }
      found.push(...shelf.get(key)!.map((leak) => describeLeak(shown(file), leak)));
    }
  });
  if (found.length === 0) return undefined;
  const rest = found.splice(MOST_LEAKS_NAMED).length;
  if (rest > 0) found.push(`and ${rest} more, which \`langbench leakage\` lists`);
  return `Its training data leaks: ${found.join('; ')}. Train it again without these`;
}
