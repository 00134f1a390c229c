/** Finds held-out statements and references in other text. */
import type { LeakageRule } from '@langbench/records';
import { withoutMarker, type Problem } from '../problem';
import { highOf, keyOf, NgramReader, ngramsOf } from './ngrams';

/** Matches further apart than this many words are separate passages, and do not add up. */
const LONGEST_GAP = 100;
const MOST_LINES_KEPT = 5;
/** One bit for each value of a hash's top 24, so that nearly every n-gram is dismissed at a glance. */
const SIEVE_BYTES = 2 ** 21;
const byteOf = (hash: number): number => hash >>> 11;
const bitOf = (hash: number): number => 1 << ((hash >>> 8) & 7);

export interface Leak {
  problem: string;
  /** `statement`, or a reference, as in `reference.py`. */
  part: string;
  /** The largest share of the part's n-grams in any one passage. */
  overlap: number;
  passages: number;
  /** Where the first few passages match first. */
  lines: number[];
}

interface Part extends Pick<Leak, 'problem' | 'part'> {
  ngrams: number;
}

interface Passage {
  line: number;
  lastWord: number;
  matched: Set<number>;
}

function textsOf(problem: Problem): [part: string, text: string][] {
  if (problem.kind === 'imported') {
    const { statement, stub, oracle } = problem;
    // A stub that holds the statement would outweigh a short answer.
    const answer = statement === null ? oracle.reference?.replace(stub, '') : oracle.reference;
    return [
      ['statement', statement ?? stub],
      ['reference', withoutMarker(answer ?? '')],
    ];
  }
  return [
    ['statement', problem.statement],
    ...[...problem.references].map(([extension, { code }]): [string, string] => [
      `reference${extension}`,
      withoutMarker(code),
    ]),
  ];
}

export class HeldOutIndex {
  /** How many problems are held out. */
  readonly size: number;
  /** Those too short, or too like training-eligible ones, to have an n-gram of their own. */
  readonly unsearchable: string[] = [];

  readonly #rule: LeakageRule;
  readonly #sieve = new Uint8Array(SIEVE_BYTES);
  readonly #partsByNgram = new Map<number, Part[]>();

  constructor(problems: readonly Problem[], rule: LeakageRule) {
    this.#rule = rule;
    const heldOut = problems.filter(({ trainingEligible }) => !trainingEligible);
    this.size = heldOut.length;
    // What a training-eligible problem also says is boilerplate, and may be trained on.
    const free = new Set(
      problems
        .filter(({ trainingEligible }) => trainingEligible)
        .flatMap(textsOf)
        .flatMap(([, text]) => [...ngramsOf(text, rule.ngram)]),
    );
    for (const problem of heldOut) {
      const counts = textsOf(problem).map(([name, text]) => {
        const keys = [...ngramsOf(text, rule.ngram)].filter((key) => !free.has(key));
        const part = { problem: problem.id, part: name, ngrams: keys.length };
        for (const key of keys) this.#add(key, part);
        return keys.length;
      });
      if (!counts.some(Boolean)) this.unsearchable.push(problem.id);
    }
  }

  /** Reads a text of any length in pieces, and keeps none of it. */
  async leaksIn(pieces: AsyncIterable<string> | Iterable<string>): Promise<Leak[]> {
    const open = new Map<Part, Passage>();
    const leaks = new Map<Part, Leak>();

    const close = (passage: Passage, part: Part): void => {
      open.delete(part);
      const { ngrams, ...name } = part;
      const overlap = passage.matched.size / ngrams;
      if (overlap <= this.#rule.max_overlap) return;
      const leak = leaks.get(part) ?? { ...name, overlap, passages: 0, lines: [] };
      leaks.set(part, leak);
      leak.overlap = Math.max(leak.overlap, overlap);
      if (++leak.passages <= MOST_LINES_KEPT) leak.lines.push(passage.line);
    };

    const match = (key: number, part: Part): void => {
      const last = open.get(part);
      if (last && reader.words - last.lastWord > LONGEST_GAP) close(last, part);
      const passage = open.get(part) ?? { line: reader.line, lastWord: 0, matched: new Set() };
      open.set(part, passage);
      passage.lastWord = reader.words;
      if (passage.matched.add(key).size === part.ngrams) close(passage, part);
    };

    const sieve = this.#sieve;
    const reader = new NgramReader(this.#rule.ngram, (high, low) => {
      if ((sieve[byteOf(high)]! & bitOf(high)) === 0) return;
      const key = keyOf(high, low);
      for (const part of this.#partsByNgram.get(key) ?? []) match(key, part);
    });
    for await (const piece of pieces) reader.write(piece);
    reader.end();
    open.forEach(close);
    return [...leaks.values()].toSorted(
      (a, b) => a.lines[0]! - b.lines[0]! || b.part.localeCompare(a.part),
    );
  }

  #add(key: number, part: Part): void {
    const high = highOf(key);
    this.#sieve[byteOf(high)]! |= bitOf(high);
    this.#partsByNgram.set(key, [...(this.#partsByNgram.get(key) ?? []), part]);
  }
}

/** As in `train.jsonl:41: holds 100% of the statement of held-out problem "x"`. */
export function describeLeak(
  file: string,
  { problem, part, overlap, passages, lines }: Leak,
): string {
  const [first, ...rest] = new Set(lines);
  const others = [...rest, ...(passages > lines.length ? [`${passages - lines.length} more`] : [])];
  const also = others.length > 0 ? ` (also at ${others.join(', ')})` : '';
  return `${file}:${first}: holds ${Math.round(100 * overlap)}% of the ${part} of held-out problem "${problem}"${also}`;
}
