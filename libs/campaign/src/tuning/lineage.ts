/** A fine-tuned model and the syntax that it was trained on. */
import { closing, readYaml, shown, writeJson } from '@langbench/files';
import { findToolchain, type Toolchain } from '@langbench/languages';
import { Preregistration, type Lineage, type Monitor } from '@langbench/records';
import { cardBeside, digestsOf, type TrainingFiles } from '@langbench/sampling';
import { sandboxFault } from '@langbench/sandbox';
import { Verifier } from '@langbench/verify';
import { languageNamed, loadBench, type Bench } from '../bench';
import { movedProbes } from '../plan/campaign-id';
import { outputs, type SampledArm } from '../outputs';
import { probesOf } from '../sources';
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
  const { digests } = await digestsOf(options);

  const { limits } = readYaml(bench.preregistration, Preregistration);
  const isolation = sandboxFault() ? 'limits' : 'bubblewrap';
  const venue = { toolchain: await findToolchain(settings), isolation } as const;
  const { syntax_fingerprint } = await closing(
    new Verifier({ limits, signal: monitor.signal }),
    (verifier) => fingerprintOf(probesOf(bench, settings, false), venue, verifier, monitor),
  );
  const card: Lineage = {
    base_hf_id: options.base.id,
    base_revision: options.base.revision,
    ...digests,
    training_syntax_fingerprint: syntax_fingerprint,
    syntax_fingerprint_kind: kindOf(name),
  };
  const file = options.out ?? cardBeside(options.adapter);
  writeJson(file, { ...card, created: new Date().toISOString() });
  monitor.log(`Wrote ${shown(file)}, for ${name} at ${syntax_fingerprint.slice(0, 16)}.`);
}

async function hasDrifted(
  bench: Bench,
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
  const old = await withStore(bench, monitor, (store) => store.fingerprint(trained));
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
      drifts.set(arm.model, await hasDrifted(bench, lineage, toolchains, monitor));
  }
  return drifts;
}
