import { createHash } from 'node:crypto';
import { createReadStream, statSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { shown, unreadable } from './read';
import type { Shelf } from './shelf';

/** SHA-256 of a file of any size, remembered for as long as the file's metadata stays the same. */
export async function fileDigest(file: string, memory?: Shelf<string>): Promise<string> {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(file, { bigint: true });
    const key = [file, ino, size, mtimeNs, ctimeNs].join(':');
    const known = memory?.get(key);
    if (known) return known;

    const hash = createHash('sha256');
    await pipeline(createReadStream(file, { highWaterMark: 2 ** 20 }), hash);
    const digest = hash.digest('hex');
    memory?.put([[key, digest]]);
    return digest;
  } catch (error) {
    throw unreadable(shown(file), error);
  }
}
