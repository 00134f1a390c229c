/** A bundle's bytes and its value. Each arm is a string of its own, so a run may be larger than one. */
import { canonicalPieces } from '@langbench/records';

const BEFORE_ARMS = /^\{"format":"[^"\\]*","run":\{"arms":\[/;
const [QUOTE, BACKSLASH, COMMA] = Buffer.from('"\\,');
const [OPEN_LIST, CLOSE_LIST, OPEN_TABLE, CLOSE_TABLE] = Buffer.from('[]{}');

/** Where a list's member ends: at the comma or the bracket after it, or with the bytes. */
function endOfMember(bytes: Buffer, from: number): number {
  for (let at = from, depth = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_LIST || byte === OPEN_TABLE) depth++;
    else if (byte === CLOSE_LIST || byte === CLOSE_TABLE) {
      if (depth-- === 0) return at;
    } else if (byte === COMMA && depth === 0) return at;
  }
  return bytes.length;
}

/** It throws on what is not JSON. */
export function valueOf(bytes: Buffer): Record<string, unknown> {
  const head = BEFORE_ARMS.exec(bytes.toString('latin1', 0, 100))?.[0];
  if (!head || bytes[head.length] === CLOSE_LIST) return JSON.parse(bytes.toString());
  const arms: unknown[] = [];
  let end = head.length - 1;
  do {
    const start = end + 1;
    end = endOfMember(bytes, start);
    arms.push(JSON.parse(bytes.toString('utf8', start, end)));
  } while (bytes[end] === COMMA);
  const rest = JSON.parse(head + bytes.toString('utf8', end));
  return { ...rest, run: { ...rest.run, arms } };
}

/** White space, a repeated key, an escape and a broken character are all lost in parsing. */
export function isCanonical(value: unknown, bytes: Buffer): boolean {
  let at = 0;
  try {
    for (const piece of canonicalPieces(value)) {
      const spelled = Buffer.from(piece);
      if (!spelled.equals(bytes.subarray(at, (at += spelled.length)))) return false;
    }
  } catch {
    return false;
  }
  return at === bytes.length;
}
