import { checked, gunzipped, LARGEST_BUNDLE_MB, readBytes } from '@langbench/files';
import {
  Bundle,
  BUNDLE_VERSION,
  canonicalJson,
  canonicalPieces,
  CheckFailure,
  messageOf,
  Seal,
  sealFault,
  sign,
  Spelling,
  type TrustedKey,
} from '@langbench/records';
import { z } from 'zod';
import { isCanonical, valueOf } from './spelling';

export class NewerBundle extends CheckFailure {}

const Versioned = z.object({ format: z.templateLiteral(['langbench-bundle/', z.int()]) });
const Signed = z.strictObject({
  format: z.string(),
  run: z.object({ published_at: z.string() }),
  signature: Seal,
});

/** A bundle, and its bytes in the only spelling that is accepted. */
export interface Sealed {
  bundle: Bundle;
  pieces: readonly Uint8Array[];
}

/** A bundle is spelled as what was signed, with this in place of the last brace. */
const endingOf = (signature: Seal) => Buffer.from(`,"signature":${canonicalJson(signature)}}`);

/** One that could not be read back is never made. */
export function assertFits(pieces: Sealed['pieces']): void {
  const megabytes = Math.ceil(pieces.reduce((sum, { length }) => sum + length, 0) / 2 ** 20);
  if (megabytes < LARGEST_BUNDLE_MB) return;
  throw new CheckFailure(
    `The run takes ${megabytes} MB, and a bundle must be under ${LARGEST_BUNDLE_MB} MB. Run it with fewer models or conditions at a time: the replies are kept`,
  );
}

export function seal(run: Bundle['run'], secretKey: string): Sealed {
  const content = { format: Bundle.shape.format.value, run };
  const pieces = Array.from(canonicalPieces(content), (piece) => Buffer.from(piece));
  assertFits(pieces);
  const signature = sign(new Spelling(pieces), secretKey);
  pieces.push(pieces.pop()!.subarray(0, -1), endingOf(signature));
  return { bundle: { ...content, signature }, pieces };
}

export function bundleBytes(file: string): Buffer {
  return readBytes(file, { limitMb: LARGEST_BUNDLE_MB });
}

export function gunzippedBundle(gzipped: Uint8Array, name: string): Buffer {
  return gunzipped(gzipped, name, LARGEST_BUNDLE_MB);
}

function parse(bytes: Buffer, name: string): Record<string, unknown> {
  try {
    return valueOf(bytes);
  } catch (error) {
    throw new CheckFailure(`${name}: is not a bundle, or is damaged: ${messageOf(error)}`);
  }
}

function contentOf(bytes: Buffer, signature: Seal): Spelling {
  return new Spelling([bytes.subarray(0, -endingOf(signature).length), Buffer.from('}')]);
}

/**
 * The bundle, if a trusted key signed exactly these bytes. No schema touches them before that.
 * With `anyone` it is only known to be unchanged since it was signed.
 */
export function openBundle(
  bytes: Buffer,
  name: string,
  trusted: readonly TrustedKey[] | 'anyone',
): Bundle {
  const value = parse(bytes, name);
  const version = Number(Versioned.safeParse(value).data?.format.split('/')[1]);
  if (!version) throw new CheckFailure(`${name}: is not a bundle that a campaign published`);
  if (version > BUNDLE_VERSION)
    throw new NewerBundle(
      `${name}: has format version ${version}, and this langbench knows only up to ${BUNDLE_VERSION}. Upgrade langbench`,
    );
  const { data: signed } = Signed.safeParse(value);
  const keysFor = ({ public_key: key }: Seal) =>
    trusted === 'anyone' ? [{ name: key, key }] : trusted;
  const fault =
    signed && isCanonical(value, bytes)
      ? sealFault(
          contentOf(bytes, signed.signature),
          signed.signature,
          keysFor(signed.signature),
          signed.run.published_at,
        )
      : 'has been changed since it was signed';
  if (fault) throw new CheckFailure(`${name}: ${fault}`);
  return checked(Bundle, value, () => name);
}
