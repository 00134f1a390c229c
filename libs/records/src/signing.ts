import { createHash, randomBytes } from 'node:crypto';
import * as ed25519 from '@noble/ed25519';
import { bytesToHex, hexToBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { canonicalJson, Digest } from './digest';
import { Spelling } from './pieces';

/**
 * Ed25519 reads its message only as the last part of what it hashes (RFC 8032, 5.1.6 and 5.1.7).
 * The library would copy a whole bundle to do so. It gets this stand-in, and the hash gets the message.
 */
const STAND_IN = randomBytes(32);
let message: readonly Uint8Array[] = [];

ed25519.hashes.sha512 = (input) => {
  const [head, tail] = [input.subarray(0, -STAND_IN.length), input.subarray(-STAND_IN.length)];
  const hash = createHash('sha512');
  for (const piece of STAND_IN.equals(tail) ? [head, ...message] : [input]) hash.update(piece);
  return new Uint8Array(hash.digest());
};

function withMessage<T>(value: unknown, work: (standIn: Uint8Array) => T): T {
  message = value instanceof Spelling ? value.pieces : [utf8ToBytes(canonicalJson(value))];
  try {
    return work(STAND_IN);
  } finally {
    message = [];
  }
}

/** An Ed25519 key, secret or public, in hexadecimal. */
export const Key = z.hex().length(64, 'expected a key of 64 hexadecimal digits').toLowerCase();

/** In lower case only, so that a seal has one spelling. */
export const Seal = z.strictObject({
  algorithm: z.literal('Ed25519'),
  public_key: Digest,
  value: z.string().regex(/^[0-9a-f]{128}$/),
});
export type Seal = z.infer<typeof Seal>;

export function generateSecretKey(): string {
  return bytesToHex(ed25519.utils.randomSecretKey());
}

export function publicKeyOf(secretKey: string): string {
  return bytesToHex(ed25519.getPublicKey(hexToBytes(secretKey)));
}

/** Signs the value's canonical JSON. */
export function sign(value: unknown, secretKey: string): Seal {
  const signature = withMessage(value, (standIn) => ed25519.sign(standIn, hexToBytes(secretKey)));
  return { algorithm: 'Ed25519', public_key: publicKeyOf(secretKey), value: bytesToHex(signature) };
}

/** Says nothing of who signed: anyone can make a key. `sealFault` asks that too. */
export function isIntact(value: unknown, seal: Seal): boolean {
  const [signature, key] = [hexToBytes(seal.value), hexToBytes(seal.public_key)];
  return withMessage(value, (standIn) =>
    ed25519.verify(signature, standIn, key, { zip215: false }),
  );
}
