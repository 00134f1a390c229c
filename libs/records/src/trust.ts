import { z } from 'zod';
import { Text } from './fields';
import { isIntact, Key, type Seal } from './signing';

const DATE = 'expected a date as YYYY-MM-DD';

export const TrustedKey = z.strictObject({
  name: Text.describe('The person, host or CI that holds it.'),
  key: Key.describe('The public key.'),
  retired: z
    .union([z.iso.datetime({ offset: true, error: DATE }), z.iso.date(DATE)], DATE)
    .optional()
    .describe('What it signed before this moment still counts, and nothing later does.'),
});
export type TrustedKey = z.infer<typeof TrustedKey>;

/** The committed file that says whose signatures count. */
export const TrustList = z.strictObject({
  keys: z
    .array(TrustedKey)
    .superRefine((keys, context) => {
      for (const [index, { key }] of keys.entries()) {
        if (keys.findIndex((other) => other.key === key) < index)
          context.addIssue({ code: 'custom', path: [index, 'key'], message: 'is listed twice' });
      }
    })
    .default([]),
});

export function isInService({ retired }: TrustedKey, at = new Date().toISOString()): boolean {
  return retired === undefined || Date.parse(at) < Date.parse(retired);
}

/**
 * Why a seal does not count, to follow the name of what it seals; undefined if it does.
 * `signedAt` is a time that the content itself states. Without one, the key must be in service now.
 */
export function sealFault(
  content: unknown,
  seal: Seal,
  trusted: readonly TrustedKey[],
  signedAt?: string,
): string | undefined {
  const signer = trusted.find(({ key }) => key === seal.public_key);
  if (!signer)
    return `is signed by ${seal.public_key}, which is not a trusted key. Get the public key from its holder, and add it to the trust list`;
  if (!isIntact(content, seal)) return 'has been changed since it was signed';
  if (isInService(signer, signedAt)) return undefined;
  return `is signed by a key of ${signer.name} that was retired at ${signer.retired}`;
}
