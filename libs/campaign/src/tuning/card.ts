/** Writes down what a fine-tuned model was trained from, and on which syntax. */
import { markingIn } from '@langbench/corpus';
import { assertApart, closing, readYaml, shown, writeJson } from '@langbench/files';
import { findToolchain } from '@langbench/languages';
import { Preregistration, type Monitor } from '@langbench/records';
import { cardBeside, digestsOf, type Card, type TrainingFiles } from '@langbench/sampling';
import { Verifier } from '@langbench/verify';
import { languageNamed, loadBench } from '../bench';
import { fingerprintOf } from '../judging/fingerprint';
import { isolationHere } from '../judging/trust';
import { filesAt, inputsOf, probesOf } from '../sources';
import { kindOf } from './drift';

export interface CardOptions extends TrainingFiles {
  base: { id: string; revision: string };
  language?: string | undefined;
  out?: string | undefined;
}

/** For the end of training. It runs no stage, since the bench may name the very card that it writes. */
export async function writeCard(
  config: string,
  options: CardOptions,
  monitor: Monitor,
): Promise<void> {
  const bench = loadBench(config);
  const settings = languageNamed(bench, options.language);
  const { name } = settings;
  const { digests, files } = await digestsOf(options);
  const file = options.out ?? cardBeside(options.adapter);
  const trained = Object.values(files).flat().flatMap(filesAt);
  assertApart(
    { out: file },
    { ...inputsOf(config, bench), 'adapter or its training files': trained },
  );

  const { limits } = readYaml(bench.preregistration, Preregistration);
  const isolation = isolationHere();
  const venue = { toolchain: await findToolchain(settings), isolation } as const;
  const { syntax_fingerprint, toolchain_digest, probes } = await closing(
    new Verifier({ limits, signal: monitor.signal }),
    (verifier) => fingerprintOf(probesOf(bench, settings, false), venue, verifier, monitor),
  );
  const card: Card = {
    base_hf_id: options.base.id,
    base_revision: options.base.revision,
    ...digests,
    training_syntax_fingerprint: syntax_fingerprint,
    syntax_fingerprint_kind: kindOf(name),
    training_syntax: {
      language: name,
      toolchain_digest,
      syntax_fingerprint,
      // A card lies beside the training data.
      probes: probes.filter(
        ({ source, path }) => markingIn({ code: source, place: path }).trainingEligible,
      ),
    },
  };
  writeJson(file, { ...card, created: new Date().toISOString() });
  monitor.log(`Wrote ${shown(file)}, for ${name} at ${syntax_fingerprint.slice(0, 16)}.`);
}
