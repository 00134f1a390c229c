/** A fine-tuned model and the syntax that it was trained on. */
import { claimIn } from '@langbench/corpus';
import { assertApart, closing, readYaml, shown, writeJson } from '@langbench/files';
import { findToolchain, type Toolchain } from '@langbench/languages';
import { Preregistration, type Lineage, type Monitor } from '@langbench/records';
import {
  cardBeside,
  digestsOf,
  trainingSyntaxOf,
  type Card,
  type TrainingFiles,
  type TrainingSyntax,
} from '@langbench/sampling';
import { sandboxFault } from '@langbench/sandbox';
import { listedKeys } from '@langbench/store';
import { Verifier } from '@langbench/verify';
import { modelsOf } from '../asking/models';
import { languageNamed, loadBench, type Bench } from '../bench';
import { movedProbes } from '../plan/campaign-id';
import { outputs, type SampledArm } from '../outputs';
import { filesAt, inputsOf, probesOf } from '../sources';
import { fingerprintOf } from '../stages/fingerprint';
import { withStore } from '../results/store';

const kindOf = (language: string): string => `langbench-${language}`;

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
  const isolation = sandboxFault() ? 'limits' : 'bubblewrap';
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
        ({ source, path }) => claimIn({ code: source, place: path }).trainingEligible,
      ),
    },
  };
  writeJson(file, { ...card, created: new Date().toISOString() });
  monitor.log(`Wrote ${shown(file)}, for ${name} at ${syntax_fingerprint.slice(0, 16)}.`);
}

/** The probes of a model's own card, if they can speak for its fingerprint. */
function syntaxOnCard(bench: Bench, id: string, trained: string): TrainingSyntax | undefined {
  const model = modelsOf(bench).models.find((one) => one.id === id)!;
  const syntax = trainingSyntaxOf(model, listedKeys(bench.trust));
  const speaks = syntax?.syntax_fingerprint === trained;
  return speaks && syntax.probes.some(({ accepted }) => accepted) ? syntax : undefined;
}

async function hasDrifted(
  bench: Bench,
  model: string,
  lineage: Lineage,
  toolchains: readonly Toolchain[],
  monitor: Monitor,
): Promise<boolean | null> {
  const { syntax_fingerprint_kind: kind, training_syntax_fingerprint: trained } = lineage;
  if (!kind.startsWith(kindOf(''))) return true;
  const today = outputs.fingerprints.read(bench).find(({ language }) => kindOf(language) === kind);
  if (!today) return null;
  if (today.syntax_fingerprint === trained) return false;
  // A new or edited probe changes the fingerprint and not the syntax. The old probes can tell.
  const old =
    (await withStore(bench, monitor, (store) => store.fingerprint(trained))) ??
    syntaxOnCard(bench, model, trained);
  // A narrowed run's fingerprint is of fewer probes, and so differs from every card's.
  if (!old) return outputs.corpus.read(bench).only === undefined ? true : null;
  const toolchain = toolchains.find(({ settings }) => settings.name === today.language)!;
  return (await movedProbes(bench, monitor, toolchain, old)).length > 0;
}

/** By model, for those that are fine-tuned. Null where the card's language is not in this run. */
export async function syntaxDrifts(
  bench: Bench,
  arms: readonly SampledArm[],
  toolchains: readonly Toolchain[],
  monitor: Monitor,
): Promise<Map<string, boolean | null>> {
  const drifts = new Map<string, boolean | null>();
  for (const { arm, lineage } of arms) {
    if (lineage && !drifts.has(arm.model))
      drifts.set(arm.model, await hasDrifted(bench, arm.model, lineage, toolchains, monitor));
  }
  return drifts;
}
