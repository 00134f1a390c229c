import { once } from 'node:events';
import * as campaign from '@langbench/campaign';
import {
  bundleNamed,
  findBench,
  reportOn,
  reverify,
  withStore,
  type Reverified,
} from '@langbench/campaign';
import { CheckFailure, type Monitor } from '@langbench/records';
import { counted, historySummary, oneLine, runSummary } from '@langbench/report';
import { exported, pastRuns, type Format } from '@langbench/store';
import type { ConfigFlag, JsonFlag } from '../options';

export async function history(
  monitor: Monitor,
  { config, json }: ConfigFlag & JsonFlag,
): Promise<void> {
  const runs = await withStore(findBench(config), monitor, pastRuns);
  console.log(json ? JSON.stringify(runs) : historySummary(runs));
}

export async function report(
  monitor: Monitor,
  given: string,
  { config, out }: ConfigFlag & { out: string },
): Promise<void> {
  console.log(reportOn(await bundleNamed(given, config, monitor), out));
}

function assertSameVerdicts({ turns, changes }: Reverified): void {
  for (const { place, was, now } of changes)
    console.log(oneLine(`${place}: was ${was.class}, is ${now.class} ${now.detail}`).slice(0, 200));
  if (changes.length > 0)
    throw new CheckFailure(
      `The verdict differs for ${changes.length} of ${counted(turns, 'candidate')}`,
    );
  console.log(`Ran ${counted(turns, 'candidate')} again, and each has the verdict that it had.`);
}

export async function replay(
  monitor: Monitor,
  given: string,
  { config, trust, verify }: ConfigFlag & { trust: string[]; verify?: boolean },
): Promise<void> {
  const found = campaign.replay(await bundleNamed(given, config, monitor), trust, config);
  const signed = `Run ${found.run_id} is signed by ${oneLine(found.signer)}`;
  if ('faults' in found) {
    const faults = found.faults.map(oneLine).join('\n');
    return console.log(`${faults}\n\n${signed}, and stopped with ${found.status}.`);
  }
  console.log(`${runSummary(found.report)}\n\n${signed}, and its verdicts give this report.`);
  if (verify) assertSameVerdicts(await reverify(found, findBench(config), monitor));
}

export function exportTable(
  monitor: Monitor,
  table: string,
  { config, format }: ConfigFlag & { format: Format },
): Promise<void> {
  // `head` closes the pipe when it has enough.
  process.stdout.on('error', ({ code }) => process.exit(code === 'EPIPE' ? 0 : 1));
  return withStore(findBench(config), monitor, async (store) => {
    for await (const piece of exported(store, table, format))
      if (!process.stdout.write(piece)) await once(process.stdout, 'drain');
  });
}

export function importBundles(
  monitor: Monitor,
  paths: string[],
  { config }: ConfigFlag,
): Promise<void> {
  return campaign.importBundles(findBench(config), paths, monitor);
}
