import { stripVTControlCharacters } from 'node:util';
import type { Language } from '../language';
import { dedented, fitted, indentOf, isBody, marginOf } from './body';
import {
  afterReasoning,
  beforeFences,
  blocksIn,
  hasFence,
  isThinking,
  opensWithProse,
  withoutProse,
  type Block,
} from './chat';
import { answerAmong, snippetOf, type Snippet } from './choice';
import { withoutDemos } from './demos';
import { dialectLike, type Dialect, type Target } from './dialect';
import { fileIn } from './file';
import { defines, itemsIn, masked, textOf } from './items';
import { partsOf, programOf } from './program';

export type { Target };

export interface Candidate {
  code: string;
  /** Where the code was found, then what was done to it, as in `fence+demo`. */
  route: string;
}

const candidate = (code: string, ...steps: (string | false | undefined)[]): Candidate => ({
  code,
  route: steps.filter(Boolean).join('+'),
});

/** Whether text with no fence carries on from the stub, as a base model's completion does. */
function continues(text: string, { name, stub }: Target, dialect: Dialect): boolean {
  const margin = indentOf(text.slice(text.lastIndexOf('\n', text.search(/\S/)) + 1));
  if (margin === '' || margin === ' ' || (margin.length < 4 && opensWithProse(text))) return false;
  if (!text.includes(name) || margin === marginOf(stub, dialect)) return true;
  const items = itemsIn(dedented(text, dialect), dialect);
  return !items.some((item) => defines(item, name)) || isBody(items, dialect);
}

/** Other harnesses run a completion as it stands. Past a closing brace, though, our driver must follow. */
function continuation(text: string, { name, stub }: Target, dialect: Dialect): Candidate {
  if (!dialect.braces) return candidate(stub + text, 'continuation');
  const { text: body, mended } = fitted(text, stub, dialect);
  const items = itemsIn(stub + body, dialect);
  const isReadable = items.some((item) => defines(item, name));
  const kept = isReadable ? withoutDemos(items, name, dialect) : items;
  return candidate(textOf(kept), 'continuation', mended, kept.length < items.length && 'demo');
}

function fromSnippet(
  answer: Snippet,
  snippets: readonly Snippet[],
  target: Target,
  dialect: Dialect,
): Candidate {
  const { text, items, shape, source } = answer;
  if (shape === 'unreadable' || shape === 'other') return candidate(text, source, 'as_is');
  const others = snippets.filter((one) => one !== answer && !one.foreign).map((one) => one.items);
  if (shape !== 'body') {
    const { code, mended } = programOf(items, others, target, dialect);
    return candidate(code, source, ...mended);
  }
  const body = fitted(text, target.stub, dialect);
  const whole = itemsIn(partsOf(target, dialect).opening + body.text, dialect);
  const { code, mended } = programOf(whole, others, target, dialect);
  return candidate(code, source, 'body', body.mended, ...mended.filter((one) => one !== 'stub'));
}

function snippetsIn(
  text: string,
  target: Target,
  dialect: Dialect,
  labels: readonly string[],
): Snippet[] {
  const read = (block: Block): Snippet => snippetOf(block, target, dialect, labels);
  const bare = (lines: string): Snippet =>
    read({ text: withoutProse(lines, dialect), label: '', source: 'bare' });
  if (!hasFence(text, dialect)) return [bare(text)];
  const lead = bare(beforeFences(text));
  const leadIsCode = lead.shape !== 'other' && !isThinking(text);
  return [...(leadIsCode ? [lead] : []), ...blocksIn(text, leadIsCode).map(read)];
}

function fromChat(
  text: string,
  target: Target,
  dialect: Dialect,
  labels: readonly string[],
): Candidate | null {
  const snippets = snippetsIn(text, target, dialect, labels);
  const answer = answerAmong(snippets);
  if (!answer) return null;
  const { shape, source, items } = answer;

  if (isThinking(text)) {
    if (shape !== 'function' || source !== 'fence') return null;
    const { code, route } = fromSnippet(answer, snippets, target, dialect);
    return candidate(code, route, 'unclosed_think');
  }
  if (source === 'bare' && (shape === 'body' || shape === 'other')) {
    // A completion that starts inside a docstring closes it, and so seems to leave a string open.
    if (masked(`${answer.text}\n`, dialect).endsWith('"'))
      return continuation(text, target, dialect);
    if (shape === 'other' && !items.some(({ kind }) => kind === 'definition')) return null;
  }
  return fromSnippet(answer, snippets, target, dialect);
}

function answerIn(reply: string, dialect: Dialect): string {
  const plain = reply.includes('\u001B') ? stripVTControlCharacters(reply) : reply;
  return afterReasoning(plain.replace(/^\uFEFF/, ''), dialect);
}

/** The whole file that a reply offers, as it was written, or null if it holds no code. */
export function extractFile(
  reply: string,
  language: Pick<Language, 'fences' | 'dialect'>,
): Candidate | null {
  const dialect = language.dialect ?? dialectLike({ name: '', stub: '' });
  const block = fileIn(answerIn(reply, dialect).replaceAll('\r\n', '\n'), dialect, language.fences);
  return block ? candidate(block.text, block.source) : null;
}

/**
 * The program that a completion, a whole function or a chat reply offers, or null if it holds no
 * code. It runs nothing, and never sees a test.
 */
export function extractCandidate(
  reply: string,
  target: Target,
  language: Pick<Language, 'fences' | 'dialect'>,
): Candidate | null {
  const dialect = language.dialect ?? dialectLike(target);
  const text = answerIn(reply, dialect);
  if (!text.trim()) return null;
  if (!isThinking(text) && !hasFence(text, dialect) && continues(text, target, dialect))
    return continuation(text, target, dialect);
  return fromChat(text.replaceAll('\r\n', '\n'), target, dialect, language.fences);
}
