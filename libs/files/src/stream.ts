import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { isGzipped, shown, unreadable } from './read';

/** The UTF-8 text of a file of any size, in pieces, gunzipped if the name ends in `.gz`. */
export async function* streamText(file: string, signal?: AbortSignal): AsyncGenerator<string> {
  const stored = createReadStream(file, { signal });
  const bytes = isGzipped(file)
    ? pipeline(stored, createGunzip({ chunkSize: 2 ** 16 }), () => undefined)
    : stored;
  const decoder = new TextDecoder('utf-8', { fatal: true });
  try {
    for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
    yield decoder.decode();
  } catch (error) {
    throw unreadable(shown(file), error);
  }
}
