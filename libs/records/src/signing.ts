import { createHash } from 'node:crypto';
import * as ed25519 from '@noble/ed25519';
import { bytesToHex, hexToBytes } from '@noble/hashes/utils.js';
import { z } from 'zod';
import { canonicalJson, Digest } from './digest';
import { Spelling } from './pieces';

ed25519.hashes.sha512 = (message) => new Uint8Array(createHash('sha512').update(message).digest());

function messageFor(value: unknown): Uint8Array {
  return value instanceof Spelling
    ? Buffer.concat(value.pieces)
    : Buffer.from(canonicalJson(value));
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
  const signature = ed25519.sign(messageFor(value), hexToBytes(secretKey));
  return { algorithm: 'Ed25519', public_key: publicKeyOf(secretKey), value: bytesToHex(signature) };
}

/** Says nothing of who signed: anyone can make a key. `sealFault` asks that too. */
export function isIntact(value: unknown, seal: Seal): boolean {
  const [signature, key] = [hexToBytes(seal.value), hexToBytes(seal.public_key)];
  return ed25519.verify(signature, messageFor(value), key, { zip215: false });
}
