/** Canonical JSON in pieces, since a large run's would not fit in one string. */
import { createHash } from 'node:crypto';
import { canonicalJson } from './digest';

/** In a bundle, this deep lies each sample. */
const LEVELS_SPLIT = 5;
/** Strings this short are freed at once, while long ones wait for a full collection. */
const PIECE = 2 ** 15;

function* partsOf(value: unknown, levels: number): Generator<string> {
  if (levels === 0 || typeof value !== 'object' || value === null)
    return yield canonicalJson(value);
  const members: [label: string, member: unknown][] = Array.isArray(value)
    ? value.map((member) => ['', member])
    : Object.entries(value)
        .filter(([, member]) => member !== undefined)
        .toSorted(([a], [b]) => (a < b ? -1 : 1))
        .map(([key, member]) => [`${canonicalJson(key)}:`, member]);
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  yield open!;
  for (const [index, [label, member]] of members.entries()) {
    yield index > 0 ? `,${label}` : label;
    yield* partsOf(member, levels - 1);
  }
  yield close!;
}

/** Together they spell `canonicalJson(value)`, for a value made of plain objects and arrays. */
export function* canonicalPieces(value: unknown): Generator<string> {
  let piece = '';
  for (const part of partsOf(value, LEVELS_SPLIT)) {
    if (piece.length >= PIECE) {
      yield piece;
      piece = '';
    }
    piece += part;
  }
  yield piece;
}

/** As `digestOf`, for a value of any size. */
export function digestInPieces(value: unknown): string {
  const hash = createHash('sha256');
  for (const piece of canonicalPieces(value)) hash.update(piece);
  return hash.digest('hex');
}

/** The bytes of a value's canonical JSON, to be signed or checked as they are. */
export class Spelling {
  readonly pieces: readonly Uint8Array[];

  constructor(pieces: readonly Uint8Array[]) {
    this.pieces = pieces;
  }
}
