import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, shown, writeJson } from '@langbench/files';
import type { Monitor } from '@langbench/records';
import {
  Catalogue,
  catalogueUrl,
  fetchCatalogue,
  needsCatalogue,
  rosterOf,
  type Roster,
} from '@langbench/sampling';
import type { Bench } from '../bench';
import { outputs } from '../outputs';

function catalogueFile(bench: Bench): string {
  return join(bench.state, 'catalogues', `${outputs.campaign.read(bench).campaign_id}.json`);
}

/** A campaign reads the catalogue once, so that no release can change its panel halfway. */
export async function freezeCatalogue(bench: Bench, monitor: Monitor): Promise<void> {
  if (!needsCatalogue(bench) || existsSync(catalogueFile(bench))) return;
  writeJson(catalogueFile(bench), await fetchCatalogue(catalogueUrl(bench)));
  monitor.log(`Froze the catalogue for this campaign: ${shown(catalogueFile(bench))}`);
}

/** The models of bench.yaml and of its panel, with what the campaign's catalogue says of them. */
export function modelsOf(bench: Bench): Roster {
  return rosterOf(
    bench,
    needsCatalogue(bench) ? readJson(catalogueFile(bench), Catalogue) : undefined,
  );
}
