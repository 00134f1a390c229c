import { harness, readYaml, type Shelf } from '@langbench/files';
import type { Toolchain } from '@langbench/languages';
import { digestOf, Preregistration } from '@langbench/records';
import { sandboxFault } from '@langbench/sandbox';
import type { Store } from '@langbench/store';
import { planArms } from '../arms';
import type { Bench } from '../bench';
import { withDigests } from '../cache';
import { findToolchainFor } from '../judging/built';
import { canDoWithout } from '../judging/machine';
import { outputs } from '../outputs';
import { campaignId } from '../plan/campaign-id';
import { assertDesign } from '../plan/design';
import { historyOf } from '../plan/earlier-campaigns';
import { assertUnedited } from '../plan/preregistration';
import { withStore } from '../results/store';
import { writeRetryTokens } from '../retry';
import { conformanceDigest, corpusDigest, documentsDigest, probesOf } from '../sources';
import type { Stage } from './stage';

type Search = { found: Toolchain } | { missing: [language: string, reason: string] };

function searchToolchains(bench: Bench, digests: Shelf<string>): Promise<Search[]> {
  return Promise.all(
    bench.languages.map((settings) =>
      findToolchainFor(bench, settings, digests).then(
        (found) => ({ found }),
        (error: unknown): Search => {
          if (canDoWithout(bench, error)) return { missing: [settings.name, error.message] };
          throw error;
        },
      ),
    ),
  );
}

/** Writes down all that Nx cannot see, each in its own file, so that a stage hashes only what it needs. */
export const identity: Stage = (bench, monitor, { problem: only, withoutToolchains }) =>
  withDigests(bench, async (digests) => {
    outputs.harness.write(bench, harness());
    outputs.preregistration.write(bench, readYaml(bench.preregistration, Preregistration));
    outputs.corpus.write(bench, {
      only,
      digest: corpusDigest(bench),
    });
    outputs.documents.write(bench, await documentsDigest(bench, digests));
    outputs.probes.write(
      bench,
      Object.fromEntries(
        bench.languages.map((settings) => [settings.name, digestOf(probesOf(bench, settings))]),
      ),
    );
    outputs.conformanceFiles.write(bench, conformanceDigest(bench));
    writeRetryTokens(bench);

    const searches = withoutToolchains ? [] : await searchToolchains(bench, digests);
    const toolchains = searches.flatMap((search) => ('found' in search ? [search.found] : []));
    outputs.toolchains.write(bench, {
      sandbox: sandboxFault() === undefined,
      digests: Object.fromEntries(
        toolchains.map(({ settings, digest }) => [settings.name, digest]),
      ),
    });

    assertDesign(bench, toolchains);
    const campaign_id = await campaignId(bench, monitor, toolchains);
    outputs.campaign.write(bench, { campaign_id });
    const lookBack = async (store: Store): Promise<void> => {
      await assertUnedited(bench, store);
      outputs.history.write(bench, await historyOf(bench, monitor, toolchains, store));
    };
    await withStore(bench, monitor, lookBack, { alone: only !== undefined });
    monitor.log(
      `Campaign ${campaign_id}: ${toolchains.map(({ settings, version }) => `${settings.name} ${version}`).join(', ')}`,
    );
    const missing = searches.flatMap((search) => ('missing' in search ? [search.missing] : []));
    await planArms(bench, new Map(missing), digests, monitor);
  });
