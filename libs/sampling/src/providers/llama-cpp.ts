/** Makes sure that llama.cpp answers with the weights that a model's entry names. */
import { existsSync, statSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { fileDigest, shown } from '@langbench/files';
import type { SentSettings } from '@langbench/records';
import { z } from 'zod';
import { isOnThisMachine, isTuned, type LiveModel } from '../model';
import { refusal } from './provider';

export const Adapters = z.array(z.object({ id: z.int(), path: z.string() }));
type Loaded = z.infer<typeof Adapters>[number];

/** So many digits of a file's SHA-256, in its name, stand for its content. */
const MARK_DIGITS = 12;
/** `ps` counts in whole seconds. */
const CLOCK_SLACK_MS = 2000;

/** A name alone says nothing: trainers give every checkpoint the same one. */
async function holds(model: LiveModel, { path }: Loaded, digest: string): Promise<boolean> {
  if (isOnThisMachine(model) && isAbsolute(path) && existsSync(path))
    return path === model.adapter || (await fileDigest(path)) === digest;
  return path.toLowerCase().includes(digest.slice(0, MARK_DIGITS));
}

async function ownAdapter(model: LiveModel, adapter: string, loaded: Loaded[]): Promise<Loaded> {
  const digest = await fileDigest(adapter);
  const matches = await Promise.all(loaded.map((one) => holds(model, one, digest)));
  const own = loaded.filter((_, index) => matches[index]);
  if (own.length === 1) return own[0]!;
  const paths = loaded.map(({ path }) => path).join(', ') || 'none';
  throw refusal(
    model,
    `${own.length} of the server's adapters are known to be ${shown(adapter)}; it has ${paths}. ` +
      `Start it again with --lora ${adapter}, or, on another machine, with a copy named ${digest.slice(0, MARK_DIGITS)}.gguf`,
  );
}

/** The server says where its weights came from, and not when. `ps` can tell, on this machine. */
async function assertNoneRewritten(model: LiveModel, files: readonly string[]): Promise<void> {
  if (!isOnThisMachine(model) || files.length === 0) return;
  const { execa } = await import('execa');
  const { stdout = '' } = await execa({ reject: false })`ps -A -ww -o etime= -o args=`;
  for (const [, elapsed, args] of stdout.matchAll(/^ *([\d:-]+) +(\S*llama\S* .*)$/gm)) {
    const [seconds = 0, minutes = 0, hours = 0, days = 0] = elapsed!
      .split(/[:-]/)
      .map(Number)
      .toReversed();
    const started = Date.now() - 1000 * (seconds + 60 * (minutes + 60 * (hours + 24 * days)));
    const stale = files.find(
      (file) => args!.includes(file) && statSync(file).mtimeMs > started + CLOCK_SLACK_MS,
    );
    if (stale)
      throw refusal(
        model,
        `${shown(stale)} was written after the server loaded it. Start the server again`,
      );
  }
}

/** llama.cpp applies every adapter that it has loaded, unless a request turns each one off. */
export async function llamaCppScales(model: LiveModel, loaded: Loaded[]): Promise<SentSettings> {
  const own = isTuned(model) && (await ownAdapter(model, model.adapter!, loaded));
  await assertNoneRewritten(model, [
    ...model.weights,
    ...(own && existsSync(own.path) ? [own.path] : []),
  ]);
  const lora = loaded.map((one) => ({ id: one.id, scale: Number(one === own) }));
  return lora.length > 0 ? { lora } : {};
}
