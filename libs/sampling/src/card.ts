/** The AdapterCard: written when a model is trained, and checked before it is scored. */
import { existsSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import {
  fileDigest,
  filesUnder,
  parsedJson,
  readStored,
  readText,
  shown,
  understood,
  type Shelf,
} from '@langbench/files';
import {
  blake3,
  CheckFailure,
  digestOf,
  Fingerprint,
  InputError,
  Lineage,
  sha256,
} from '@langbench/records';
import { z } from 'zod';
import type { LiveModel, Tunable } from './model';

export interface TrainingFiles {
  adapter: string;
  trainingData: string[];
  trainingManifest?: string | undefined;
}

/** How the compiler read the probes that are not held out, when the model was trained. */
export const TrainingSyntax = Fingerprint.pick({
  language: true,
  toolchain_digest: true,
  syntax_fingerprint: true,
  probes: true,
});
export type TrainingSyntax = z.infer<typeof TrainingSyntax>;

export type Card = Lineage & { training_syntax?: TrainingSyntax | undefined };

/** Vox's cards may hold the revision in the id, as `id@revision`. */
const Card = z
  .looseObject({ base_hf_id: z.string() })
  .transform((card): unknown => {
    const [base_hf_id, base_revision = card['base_revision']] = card.base_hf_id.split('@');
    return { ...card, base_hf_id, base_revision };
  })
  .pipe(Lineage.extend({ training_syntax: TrainingSyntax.optional() }));

function readCard(file: string): Card {
  return understood(Card, parsedJson(readText(file), shown(file)), () => shown(file));
}

export function cardBeside(adapter: string): string {
  return join(dirname(adapter), 'adapter_card.json');
}

export function cardOfRecording(recording: string): string {
  return `${recording.replace(/\.jsonl(\.gz)?$/, '')}.card.json`;
}

/** Undefined for a model that is not fine-tuned. It is not checked against the model's files. */
export function cardOf(model: Tunable): Card | undefined {
  if (model.card) return readCard(model.card);
  if (model.provider !== 'replay')
    return model.adapter ? readCard(cardBeside(model.adapter)) : undefined;
  const file = cardOfRecording(model.recording);
  return model.base || existsSync(file) ? readCard(file) : undefined;
}

/** A lone file's own SHA-256, as in Vox's cards. Otherwise a digest of the files' own, in any order. */
async function contentDigest(paths: string[], memory?: Shelf<string>): Promise<string> {
  const files = paths.flatMap((path) =>
    statSync(path, { throwIfNoEntry: false })?.isDirectory() ? filesUnder(path) : [path],
  );
  const digests: string[] = [];
  for (const file of files) digests.push(await fileDigest(file, memory));
  if (digests.every((digest) => digest === sha256('')))
    throw new InputError(`${paths.map(shown).join(', ')}: is empty`);
  return digests.length === 1 ? digests[0]! : digestOf(digests.toSorted());
}

/** What a card says of the files, and the files that each digest is of. */
export async function digestsOf(files: TrainingFiles, memory?: Shelf<string>) {
  const { adapter, trainingData } = files;
  const manifest = files.trainingManifest ?? join(dirname(adapter), 'training_manifest.json');
  const adapter_sha256 = await contentDigest([adapter], memory);
  if (!files.trainingManifest && !existsSync(manifest)) {
    throw new InputError(
      `${shown(adapter)}: has no training_manifest.json beside it. Name the file of weights and not its folder, or name the manifest too`,
    );
  }
  // For its refusal of a file that is missing or empty.
  await contentDigest([manifest], memory);
  return {
    digests: {
      adapter_sha256,
      train_data_sha256: await contentDigest(trainingData, memory),
      training_manifest_digest: blake3(readStored(manifest)),
    },
    files: {
      adapter_sha256: [adapter],
      train_data_sha256: trainingData,
      training_manifest_digest: [manifest],
    },
  };
}

/** A fine-tuned model's card, once it is known to be of the files that the model's entry names. */
export async function lineageOf(model: LiveModel, memory?: Shelf<string>): Promise<Lineage> {
  const { id, adapter, trainingData, trainingManifest } = model;
  if (!adapter || trainingData.length === 0) {
    throw new InputError(
      `model ${id}: is fine-tuned, so it needs adapter and trainingData, and a card from \`langbench card\``,
    );
  }
  const file = model.card ?? cardBeside(adapter);
  if (!existsSync(file)) {
    throw new CheckFailure(
      `model ${id}: is fine-tuned and has no card at ${shown(file)}. \`langbench card\` writes one at the end of training`,
    );
  }
  const card = Lineage.parse(cardOf(model));
  const { digests, files } = await digestsOf({ adapter, trainingData, trainingManifest }, memory);
  const faults = (Object.keys(digests) as (keyof typeof digests)[])
    .filter((field) => card[field] !== digests[field])
    .map(
      (field) => `${shown(file)}: ${field} is not that of ${files[field].map(shown).join(', ')}`,
    );
  if (faults.length === 0) return card;
  throw new CheckFailure(
    [
      ...faults,
      `Model ${id} is refused: name the files that it was trained with or, for a new checkpoint, run \`langbench card\` again.`,
    ].join('\n'),
  );
}
