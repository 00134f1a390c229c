/** What a chat model puts around code: reasoning, fences and prose. */
import { anyOf, type Dialect } from './dialect';
import { lexerOf, masked } from './items';

export interface Block {
  text: string;
  /** The fence's label in lower case, if it has one. */
  label: string;
  source: 'fence' | 'unclosed_fence' | 'bare';
}

const NOT_A_STATEMENT =
  /(?!(?:for|if|elif|else|while|with|assert|return|raise|import|from|use|let|const|pub|async|export|impl|not|\w+ (?:as|and|or|if))\b)/;
/** A capitalised word and another, or four plain words. */
const SENTENCE = anyOf(
  /[A-Z][a-z'’]*(?:[,!.]? [A-Za-z`'"(]|[!.]$|:$|: [A-Z])/,
  new RegExp(`${NOT_A_STATEMENT.source}(?:[a-zI'’]+,? ){3}[a-z][^={;\\n]*$`),
);
const MARKUP = /\*\*|[-*] |>|#{1,6} |\d+\. |---|`[^`\n]+` [a-z]/;
const PROSE_LINE = `(?:${anyOf(SENTENCE, MARKUP).source}).*`;
/** A line of prose that starts flush left, with any list under it, or with the output that it announces. */
const PROSE = `^(?:(?:Output:|>>> .*)(?:\\n.+)*|${PROSE_LINE}(?:\\n[ \\t]+${PROSE_LINE})*)\\n?`;
/** Not a heading, which may be a comment. */
const OPENS_WITH_PROSE = new RegExp(`^(?!#)${PROSE_LINE}`);

export const opensWithProse = (text: string): boolean =>
  OPENS_WITH_PROSE.test(text.trimStart().split(/\r?\n/, 1)[0]!);

export function withoutProse(text: string, dialect: Dialect): string {
  let code = '';
  let from = 0;
  const trimmed = opensWithProse(text) ? text.trimStart() : text;
  for (const { groups, index } of trimmed.matchAll(lexerOf(dialect, PROSE))) {
    if (!groups!['other']) continue;
    code += trimmed.slice(from, index);
    from = index + groups!['other'].length;
  }
  return code + trimmed.slice(from);
}

const THINK_OPENING = /^\s*<think>/;
/** In quotes, it is being talked about. */
const THINK_CLOSING = /<\/think>(?!["']|`[^`])/;

export const isThinking = (text: string): boolean => THINK_OPENING.test(text);

/** What follows the model's reasoning. Some servers drop the opening tag. */
export function afterReasoning(text: string, dialect: Dialect): string {
  if (!text.includes('</think>')) return text;
  const after = (index: number): string => text.slice(index + '</think>'.length);
  const outsideCode = lexerOf(dialect, `^${PROSE_LINE}|${THINK_CLOSING.source}`);
  for (const { groups, index } of text.matchAll(outsideCode)) {
    const token = groups!['other'] ?? '';
    const at = token.includes('</think>')
      ? text.slice(index, index + token.length + 2).search(THINK_CLOSING)
      : -1;
    if (at >= 0) return after(index + at);
  }
  // A stray quote in the reasoning can hide the tag.
  const at = text.search(isThinking(text) ? THINK_CLOSING : /^<\/think>\n+```\w/m);
  return at >= 0 ? after(at) : text;
}

const FENCE = /^([ \t]*)(`{3,}(?!.*`)|~{3,})[ \t]*\{?\.?([\w+#-]*)/;
const OPENING_AFTER_PROSE = /(?<=[:.] ?)(?=```\w+$)/gm;
const CLOSING_AFTER_CODE = /(?<=[\w)\]};])(?=```$)/gm;

interface Fence {
  line: number;
  indent: number;
  mark: string;
  label: string;
}

function fencesIn(lines: readonly string[]): Fence[] {
  return lines.flatMap((text, line) => {
    const [, indent = '', mark, label = ''] = FENCE.exec(text) ?? [];
    return mark ? [{ line, indent: indent.length, mark, label: label.toLowerCase() }] : [];
  });
}

/** A fence in the docstring of unfenced code is no fence. */
export function hasFence(text: string, dialect: Dialect): boolean {
  if (!text.includes('```') && !text.includes('~~~')) return false;
  return opensWithProse(text) || /```|^[ \t]*~~~/m.test(masked(text, dialect));
}

const linesOf = (text: string): string[] =>
  text.replace(OPENING_AFTER_PROSE, '\n').replace(CLOSING_AFTER_CODE, '\n').split('\n');

export function beforeFences(text: string): string {
  const lines = linesOf(text);
  return `${lines.slice(0, fencesIn(lines)[0]?.line).join('\n')}\n`;
}

/** CommonMark's fenced blocks, but more forgiving. After code, an odd fence only closes it. */
export function blocksIn(text: string, afterCode: boolean): Block[] {
  const lines = linesOf(text);
  const fences = fencesIn(lines);
  if (afterCode && fences.length % 2 === 1 && !fences[0]!.label) fences.shift();

  const blocks: Block[] = [];
  let open: Fence | undefined;
  const close = ({ line, indent, label }: Fence, end: number, source: Block['source']): void => {
    const inside = lines.slice(line + 1, end);
    const margin = inside.every((one) => !one.slice(0, indent).trim()) ? indent : 0;
    const code = inside.map((one) => one.slice(margin)).join('\n');
    if (code.trim()) blocks.push({ text: `${code.trimEnd()}\n`, label, source });
  };
  for (const fence of fences) {
    if (open && (!fence.mark.startsWith(open.mark) || fence.indent > open.indent + 3)) continue;
    if (open) close(open, fence.line, fence.label ? 'unclosed_fence' : 'fence');
    open = open && !fence.label ? undefined : fence;
  }
  if (open) close(open, lines.length, 'unclosed_fence');
  return blocks;
}
