import { hash } from 'node:crypto';
import { blake3 as blake3Bytes } from '@noble/hashes/blake3.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import canonicalize from 'canonicalize';
import { z } from 'zod';

export const Digest = z.string().regex(/^[0-9a-f]{64}$/);

/** RFC 8785: one spelling per value, so that equal values have equal digests and signatures. */
export function canonicalJson(value: unknown): string {
  return canonicalize(value) ?? 'null';
}

export function sha256(content: string | Uint8Array): string {
  return hash('sha256', content);
}

export function blake3(content: string | Uint8Array): string {
  return bytesToHex(blake3Bytes(typeof content === 'string' ? utf8ToBytes(content) : content));
}

/** SHA-256 of a value's canonical JSON. */
export function digestOf(value: unknown): string {
  return sha256(canonicalJson(value));
}
