import type { Toolchain } from '@langbench/languages';
import { digestOf, type Fingerprint, type Monitor, type Probe } from '@langbench/records';
import { few } from '@langbench/report';
import type { Store } from '@langbench/store';
import type { Bench } from '../bench';
import { bestIsolation, withVerifier } from '../judging/machine';
import { isNarrowed, outputs } from '../outputs';
import { withStore } from '../results/store';

const MOST_NAMED = 10;

/**
 * The last run's probes that today's toolchain reads differently. Their sources are those of the
 * last run, so editing a probe moves nothing, and migrating one hides nothing.
 */
export async function movedProbes(
  bench: Bench,
  monitor: Monitor,
  toolchain: Toolchain,
  last: Pick<Fingerprint, 'language' | 'toolchain_digest' | 'probes'> | undefined,
): Promise<Probe[]> {
  if (!last || last.toolchain_digest === toolchain.digest) return [];
  const sources = last.probes.map(({ source }) => source);
  const today = await withVerifier(bench, monitor, (verifier) =>
    verifier.read({ toolchain, isolation: bestIsolation(bench) }, sources),
  );
  const moved = last.probes.flatMap((probe, index) =>
    probe.digest === today[index]!.digest ? [] : [{ ...probe, ...today[index] }],
  );
  const paths = moved.map(({ path }) => path);
  if (moved.length > 0)
    monitor.log(`The syntax of ${last.language} moved: ${few(paths, MOST_NAMED)}`);
  return moved;
}

/** What the fingerprint stage last left, for those who run it alone. It only informs. */
function unpublishedFingerprint(bench: Bench, name: string): Fingerprint | undefined {
  try {
    return outputs.fingerprints.read(bench).find(({ language }) => language === name);
  } catch {
    // The stage has not run, or another release of ours wrote its output.
    return undefined;
  }
}

const REQUEST_VARIABLE = 'LANGBENCH_CAMPAIGN';
const idOf = (...causes: unknown[]): string => `c-${digestOf(causes).slice(0, 16)}`;

/** A campaign goes on until the syntax moves, the preregistration changes or another is asked for. */
export function campaignId(
  bench: Bench,
  monitor: Monitor,
  toolchains: readonly Toolchain[],
): Promise<string> {
  const preregistration = digestOf(outputs.preregistration.read(bench));
  const idIn = async (store: Store): Promise<string> => {
    const last = await store.latestCampaign();
    const moved: Probe[] = [];
    const paths: Record<string, string[]> = {};
    for (const toolchain of toolchains) {
      const { name } = toolchain.settings;
      const published = await store.latestFingerprint(name);
      const before = published ?? unpublishedFingerprint(bench, name);
      const probes = await movedProbes(bench, monitor, toolchain, before);
      if (!published) continue;
      moved.push(...probes);
      paths[name] = probes.map(({ path }) => path);
    }
    outputs.moved.write(bench, paths);
    // The same request on the same toolchains is the same campaign, so a job can be run again.
    const request = process.env[REQUEST_VARIABLE];
    if (request)
      return idOf(
        request,
        preregistration,
        toolchains.map(({ digest }) => digest),
      );
    if (last?.preregistration_digest === preregistration && moved.length === 0)
      return last.campaign_id;
    return idOf(last?.campaign_id, preregistration, moved);
  };
  return withStore(bench, monitor, idIn, { alone: isNarrowed(bench) });
}
