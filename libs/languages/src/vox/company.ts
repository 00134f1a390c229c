/**
 * Checks many programs as one file, since starting `vox` is nearly all that a check costs. Only an
 * acceptance is shared: a program that is refused, or might affect another, is checked alone.
 */
import type { JobResult } from '@langbench/sandbox';
import { edited } from '../edits';
import { errorsIn } from './output';
import { tokensOf, type Token } from './tokens';

export interface Draft {
  source: string;
  /** The functions whose names we chose, and so may change: the entry point and the driver's. */
  ours: readonly string[];
}

interface Member {
  draft: Draft;
  text: string;
  helpers: string[];
  words: Set<string>;
}

const FUNCTIONS = /^(?:fn \w+ \( \) (?:to \w+ (?:\[ \] )?)?\{ \} )+$/;
/** Decorators, markup, and strings that interpolate or run on, may be read past a closing brace. */
const UNRULY = /^(?:@|'|\/>|".*[{\r\n])/s;
const MOST_ROUNDS = 3;

function topLevel(tokens: readonly Token[]): string {
  let depth = 0;
  let outline = '';
  for (const { text } of tokens) {
    if (/^[)\]}]$/.test(text)) depth -= 1;
    if (depth <= 0) outline += `${text} `;
    if (/^[([{]$/.test(text)) depth += 1;
  }
  return outline;
}

/** A program of plain functions, with ours under names of its own. */
function memberOf(draft: Draft, id: number): Member | undefined {
  const { source, ours } = draft;
  const tokens = tokensOf(source);
  const outline = topLevel(tokens);
  const isUnruly = ({ text }: Token, at: number): boolean =>
    UNRULY.test(text) ||
    (text === '<' && tokens[at + 1]?.text === '/') ||
    text.startsWith('langbench_shared') ||
    (ours.includes(text) && (tokens[at + 1]?.text !== '(' || tokens[at - 1]?.text === '.'));
  if (!FUNCTIONS.test(outline) || tokens.some(isUnruly)) return undefined;

  const renamed = tokens.filter(({ text }) => ours.includes(text));
  const defined = [...outline.matchAll(/\bfn (\w+)/g)].map(([, name]) => name!);
  const edits = renamed.map((token) => ({
    ...token,
    text: `langbench_shared_${id}_${token.text}`,
  }));
  return {
    draft,
    text: `${edited(source, edits)}\n`,
    helpers: defined.filter((name) => !ours.includes(name)),
    words: new Set(tokens.map(({ text }) => text)),
  };
}

/** Helpers keep their names, which may be built-ins', so no other member may use those words. */
function strangers(members: readonly Member[]): Member[] {
  const knows = (one: Member, other: Member): boolean =>
    other.helpers.some((name) => one.words.has(name));
  const company: Member[] = [];
  for (const member of members) {
    if (!company.some((other) => knows(member, other) || knows(other, member)))
      company.push(member);
  }
  return company;
}

function unblamed(company: readonly Member[], result: JobResult): Member[] {
  const lines = errorsIn(result).map(({ span }) => span.start_line);
  let last = 0;
  return company.filter(({ text }) => {
    const first = last + 1;
    last += text.split('\n').length - 1;
    return !lines.some((line) => first <= line && line <= last);
  });
}

/** The drafts that `check` accepts in company. One error can hide another, so blame clears nobody. */
export async function acceptedTogether(
  drafts: readonly Draft[],
  check: (source: string) => Promise<JobResult>,
): Promise<Set<Draft>> {
  let company = strangers(drafts.flatMap((draft, id) => memberOf(draft, id) ?? []));
  for (let round = 0; round < MOST_ROUNDS && company.length > 1; round += 1) {
    const result = await check(company.map(({ text }) => text).join(''));
    if (result.code === 0 && !result.exceeded) return new Set(company.map(({ draft }) => draft));
    company = unblamed(company, result);
  }
  return new Set();
}
