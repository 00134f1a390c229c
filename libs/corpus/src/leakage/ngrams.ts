/**
 * Turns text into hashes of each n words in a row. Layout, punctuation, letter case, underscores
 * and JSON's escapes, however often applied, leave no trace in them.
 */

const BREAK = 0;
const SILENT = 1;
const NEWLINE = 10;
const BACKSLASH = 92;
const FNV_OFFSET = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const HIGH_BASE = 0x9e3779b1 | 0;
const LOW_BASE = 0x85ebca6b | 0;

/** For each UTF-16 unit: its lower case if it is part of a word, or else BREAK or SILENT. */
const FOLDED = Uint16Array.from({ length: 2 ** 16 }, (_, unit) => {
  const character = String.fromCharCode(unit);
  if (character === '_' || character === '\0') return SILENT;
  return /[\p{L}\p{N}]/u.test(character) ? character.toLowerCase().charCodeAt(0) : BREAK;
});

const PLAIN = 0;
const ESCAPED = 5;
const BLANK_ESCAPES = new Set([...'ntrbf'].map((letter) => letter.charCodeAt(0)));
const UNICODE_ESCAPE = 'u'.charCodeAt(0);

const power = (base: number, n: number): number => (n ? Math.imul(base, power(base, n - 1)) : 1);

/** Takes two independent 32-bit hashes of the n words that have just ended. */
type OnNgram = (high: number, low: number) => void;

export class NgramReader {
  /** Where it has got to. */
  line = 1;
  words = 0;

  readonly #onNgram: OnNgram;
  readonly #window: Int32Array;
  readonly #highPower: number;
  readonly #lowPower: number;
  #slot = 0;
  #high = 0;
  #low = 0;
  #word = FNV_OFFSET;
  /** PLAIN, ESCAPED, or how many digits of `\uXXXX` are still to come. */
  #state = PLAIN;
  #escape = 0;

  constructor(n: number, onNgram: OnNgram) {
    this.#onNgram = onNgram;
    this.#window = new Int32Array(n);
    this.#highPower = power(HIGH_BASE, n);
    this.#lowPower = power(LOW_BASE, n);
  }

  /** The text may be cut anywhere, even inside a word or an escape. */
  write(text: string): void {
    let word = this.#word;
    for (let at = 0; at < text.length; at++) {
      const unit = text.charCodeAt(at);
      const folded =
        unit === BACKSLASH || this.#state !== PLAIN ? this.#unescaped(unit) : FOLDED[unit]!;
      if (folded > SILENT) {
        word = Math.imul(word ^ folded, FNV_PRIME);
      } else if (folded === BREAK) {
        if (word !== FNV_OFFSET) this.#push(word);
        word = FNV_OFFSET;
        if (unit === NEWLINE) this.line++;
      }
    }
    this.#word = word;
  }

  end(): void {
    this.write(' ');
  }

  #unescaped(unit: number): number {
    const state = this.#state;
    this.#state = PLAIN;
    if (unit === BACKSLASH) {
      this.#state = ESCAPED;
      return SILENT;
    }
    if (state === ESCAPED) {
      if (unit !== UNICODE_ESCAPE) return BLANK_ESCAPES.has(unit) ? BREAK : FOLDED[unit]!;
      this.#state = 4;
      this.#escape = 0;
      return SILENT;
    }
    const digit = Number.parseInt(String.fromCharCode(unit), 16);
    if (Number.isNaN(digit)) return FOLDED[unit]!;
    this.#escape = 16 * this.#escape + digit;
    this.#state = state - 1;
    return this.#state === PLAIN ? FOLDED[this.#escape]! : SILENT;
  }

  /** Rabin and Karp's rolling hash: the new word comes in, and the nth last goes out. */
  #push(word: number): void {
    const window = this.#window;
    const slot = this.#slot;
    const oldest = window[slot]!;
    window[slot] = word;
    this.#slot = slot + 1 === window.length ? 0 : slot + 1;
    this.#high = (Math.imul(this.#high, HIGH_BASE) + word - Math.imul(oldest, this.#highPower)) | 0;
    this.#low = (Math.imul(this.#low, LOW_BASE) + word - Math.imul(oldest, this.#lowPower)) | 0;
    if (++this.words >= window.length) this.#onNgram(this.#high, this.#low);
  }
}

/** 53 bits of the two hashes, which is as many as a number holds. */
export function keyOf(high: number, low: number): number {
  return high * 2 ** 21 + (low >>> 11);
}

export function highOf(key: number): number {
  return Math.floor(key / 2 ** 21);
}

export function ngramsOf(text: string, n: number): Set<number> {
  const keys = new Set<number>();
  const reader = new NgramReader(n, (high, low) => keys.add(keyOf(high, low)));
  reader.write(text);
  reader.end();
  return keys;
}
