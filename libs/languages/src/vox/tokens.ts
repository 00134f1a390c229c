export interface Token {
  text: string;
  start: number;
  end: number;
}

export const COMMENT = String.raw`(?://|#)[^\r\n]*`;
export const STRING = String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?`;
export const WORD = String.raw`@[a-z][\w.]*|\d+(?:\.\d+)?(?:dec)?|\w+`;
export const MARK = String.raw`[=!<>+*/-]=|[-=|/]>|[()[\]{}:?,.=|<>+*/%-]`;
const TOKEN = new RegExp(`(${COMMENT})|${STRING}|${WORD}|${MARK}`, 'gs');

/** A program's tokens. Like Vox's own lexer, this drops comments and any character it does not know. */
export function tokensOf(source: string): Token[] {
  return [...source.matchAll(TOKEN)]
    .filter((match) => !match[1])
    .map(({ 0: text, index }) => ({ text, start: index, end: index + text.length }));
}
