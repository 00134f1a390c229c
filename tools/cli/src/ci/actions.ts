import * as campaign from '@langbench/campaign';
import { findBench, findConfig, publishShares, runShare, sharesOf } from '@langbench/campaign';
import type { Monitor } from '@langbench/records';
import { table } from '@langbench/report';
import type { ConfigFlag, JsonFlag } from '../options';

export function shares(_: Monitor, { config, json }: ConfigFlag & JsonFlag): void {
  const all = sharesOf(findConfig(config));
  if (json) return console.log(JSON.stringify(all.map(({ number }) => number)));
  const rows = all.map(({ number, arms, maxSpendUsd }) => [
    String(number),
    `$${maxSpendUsd.toFixed(2)}`,
    arms.join(', '),
  ]);
  console.log(table([['share', 'cap', 'arms'], ...rows], 3).join('\n'));
}

export function share(monitor: Monitor, number: number, { config }: ConfigFlag): Promise<void> {
  return runShare(findConfig(config), number, monitor);
}

export function join(monitor: Monitor, { config }: ConfigFlag): Promise<void> {
  return publishShares(findConfig(config), monitor);
}

export function publishStops(monitor: Monitor, { config }: ConfigFlag): Promise<void> {
  return campaign.publishStops(findBench(config), monitor);
}

export function dispatch(
  monitor: Monitor,
  workflow: string,
  { config }: ConfigFlag,
): Promise<void> {
  return campaign.dispatch(findConfig(config), workflow, monitor);
}
