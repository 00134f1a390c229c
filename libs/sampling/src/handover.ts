/** Replies that one host sampled and signed, for another to verify. */
import { readJson, shown, writeText } from '@langbench/files';
import {
  canonicalJson,
  CheckFailure,
  ModelConduct,
  ModelFacts,
  Seal,
  sealFault,
  sign,
  type TrustedKey,
} from '@langbench/records';
import { z } from 'zod';
import { TrainingSyntax } from './card';
import type { ModelOf } from './model';
import { Recorded } from './replay';

const HandoverFile = z.strictObject({
  format: z.literal('langbench-handover/1'),
  facts: ModelFacts,
  conduct: ModelConduct,
  training_syntax: TrainingSyntax.optional(),
  replies: z.array(Recorded),
  signature: Seal,
});
type Handover = Omit<z.infer<typeof HandoverFile>, 'format' | 'signature'>;

export function writeHandover(file: string, handover: Handover, secretKey: string): void {
  const content = { format: HandoverFile.shape.format.value, ...handover };
  writeText(file, canonicalJson({ ...content, signature: sign(content, secretKey) }));
}

/** Only a key that is listed under the host's own name speaks for that host. */
export function openHandover(
  { replies, host }: ModelOf<'handover'>,
  listed: readonly TrustedKey[],
): Handover {
  const { signature, ...content } = readJson(replies, HandoverFile);
  const hosts = listed.filter(({ name }) => name === host);
  const fault =
    content.facts.host === host
      ? sealFault(content, signature, hosts)
      : `is from ${content.facts.host}`;
  if (fault) throw new CheckFailure(`${shown(replies)}: as replies of ${host}: ${fault}`);
  return content;
}
