/** Sizes that would waste what a run pays for. */
import type { Problem } from '@langbench/corpus';
import { LARGEST_BUNDLE_MB, openYaml } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { CheckFailure, Preregistration } from '@langbench/records';
import { isLive } from '@langbench/sampling';
import { sum } from '@langbench/stats';
import type { Bench } from '../bench';
import { outputs } from '../outputs';
import { referencesIn } from '../sources';
import { BYTES_PER_TOKEN, byModel, workloadOf } from './workload';

/** A reply of the usual length, and the program taken from it. */
const USUAL_TEXT_BYTES = 3500;
/** A turn's digest, counts and verdict. */
const RECORD_BYTES = 600;

/** Refuses to pay for a run that no bundle is likely to hold. A share counts the others' arms too. */
export function assertPublishable(bench: Bench, corpus: readonly Problem[]): void {
  const { planned } = outputs.arms.read(bench);
  if (!byModel(bench, planned).some(({ model }) => isLive(model))) return;
  const { max_tokens, feedback_turns } = outputs.preregistration.read(bench).sampling;
  const samples = sum(planned.map((arm) => workloadOf(bench, arm, corpus).size));
  // Most samples need no feedback turn, and some need several.
  const turns = samples * (feedback_turns > 0 ? 2 : 1);
  const bytes = RECORD_BYTES + Math.min(USUAL_TEXT_BYTES, 2 * max_tokens * BYTES_PER_TOKEN);
  const megabytes = Math.ceil((turns * bytes) / 2 ** 20);
  if (megabytes < LARGEST_BUNDLE_MB) return;
  throw new CheckFailure(
    `This run's ${samples} samples would take about ${megabytes} MB, and a bundle must be under ${LARGEST_BUNDLE_MB} MB, so no model was called. Run it with fewer models or conditions at a time`,
  );
}

/** A limit that cuts even the reference would be scored as the model's own failure. */
export function assertRoomToAnswer(bench: Bench, corpus: readonly Problem[]): void {
  const { max_tokens } = outputs.preregistration.read(bench).sampling;
  const cramped = bench.languages
    .map(languageOf)
    .flatMap((language) => referencesIn(language, corpus))
    .find(({ code }) => code.length > max_tokens * BYTES_PER_TOKEN);
  if (!cramped) return;
  const { placeOf } = openYaml(bench.preregistration, Preregistration);
  throw new CheckFailure(
    `${placeOf(['sampling', 'max_tokens'])}: sampling.max_tokens: ${max_tokens} is too few for an answer as long as ${cramped.place}. Raise it, or leave it out`,
  );
}
