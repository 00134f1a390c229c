/** Whether a fine-tuned model was trained on another syntax than today's. */
import type { Toolchain } from '@langbench/languages';
import type { Lineage, Monitor } from '@langbench/records';
import { trainingSyntaxOf, type TrainingSyntax } from '@langbench/sampling';
import { listedKeys } from '@langbench/store';
import { modelsOf } from '../asking/models';
import type { Bench } from '../bench';
import { toolchainOf } from '../judging/machine';
import { isNarrowed, outputs, type SampledArm } from '../outputs';
import { movedProbes } from '../plan/campaign-id';
import { withStore } from '../results/store';

/** A card's `syntax_fingerprint_kind`, where the fingerprint is ours. */
export const kindOf = (language: string): string => `langbench-${language}`;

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
  if (!old) return isNarrowed(bench) ? null : true;
  const toolchain = toolchainOf(today.language, toolchains)!;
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
