/** Rust's string literals. Tools that are written in Rust print their strings this way too. */

const ESCAPES: Record<string, string> = {
  '"': '\\"',
  '\\': '\\\\',
  '\n': '\\n',
  '\r': '\\r',
  '\t': '\\t',
};

/** Rust has none of JSON's `\b`, `\f` and `\u0001`, and refuses bare text-direction marks. */
export function quoted(text: string): string {
  const escaped = text.replaceAll(
    /["\\\p{Cc}\p{Bidi_Control}]/gu,
    (char) => ESCAPES[char] ?? `\\u{${char.codePointAt(0)!.toString(16)}}`,
  );
  return `"${escaped}"`;
}

const ESCAPE = /\\(?:u\{([\da-fA-F_]+)\}|x([\da-fA-F]{2})|\n[ \t\n\r]*|.)/g;
/** By what follows the backslash. A line break stands for nothing, with the margin after it. */
const MEANINGS: Record<string, string> = { n: '\n', r: '\r', t: '\t', 0: '\0', '\n': '' };

/** The text that stands between a literal's quotes, as the string that it means. */
export function unescaped(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replaceAll(ESCAPE, (escape, wide?: string, narrow?: string) => {
      const hex = wide ?? narrow;
      if (hex) return String.fromCodePoint(Number.parseInt(hex.replaceAll('_', ''), 16));
      return MEANINGS[escape[1]!] ?? escape[1]!;
    });
}
