import * as campaign from '@langbench/campaign';
import { benchesHere, findBench, findConfig } from '@langbench/campaign';
import { shown } from '@langbench/files';
import { CheckFailure, type Monitor } from '@langbench/records';
import { counted, table } from '@langbench/report';
import * as store from '@langbench/store';
import type { ConfigFlag, JsonFlag } from '../options';

export async function doctor(monitor: Monitor, { config }: { config?: string[] }): Promise<void> {
  const findings = await campaign.doctor(config ?? benchesHere(), monitor);
  monitor.signal.throwIfAborted();
  for (const { status, subject, detail } of findings)
    console.log(`${status.padEnd(7)}${subject}: ${detail.replaceAll('\n', '\n       ')}`);
  const faults = findings.filter(({ status }) => status === 'fault').length;
  if (faults > 0) throw new CheckFailure(`${counted(faults, 'fault')} to mend.`);
}

export function fill(
  monitor: Monitor,
  problems: string[],
  flags: campaign.FillOptions,
): Promise<void> {
  return campaign.fill(problems, flags, monitor);
}

function dollars(usd: number | null): string {
  return usd === null ? '-' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

function forecastSummary({ models, spent_usd, max_spend_usd }: campaign.Forecast): string {
  if (models.length === 0) return 'No model is live, so nothing would be asked.';
  const rows = models.map((one) => [
    one.model,
    ...[one.calls, one.input_tokens, one.most_output_tokens].map((n) => n.toLocaleString('en-US')),
    dollars(one.input_usd),
    dollars(one.most_usd),
  ]);
  const heads = ['model', 'calls', 'tokens in', 'most tokens out', 'prompts cost', 'most cost'];
  const further = models.reduce((sum, one) => sum + one.most_further_calls, 0);
  const cap = max_spend_usd === null ? 'maxSpendUsd is not set' : `the cap is $${max_spend_usd}`;
  return [
    ...table([heads, ...rows], 1),
    '',
    'Tokens in are estimated from length. The most is for replies that all reach max_tokens.',
    ...(further > 0 ? [`Feedback turns and seed checks may add ${counted(further, 'call')}.`] : []),
    `This campaign has spent ${dollars(spent_usd)}, and ${cap}.`,
  ].join('\n');
}

export async function dryRun(
  monitor: Monitor,
  { config, json }: ConfigFlag & JsonFlag,
): Promise<void> {
  const forecast = await campaign.dryRun(findConfig(config), monitor);
  console.log(json ? JSON.stringify(forecast) : forecastSummary(forecast));
}

export function keygen(
  { log }: Monitor,
  name: string,
  flags: ConfigFlag & store.KeygenOptions,
): void {
  const { trust } = findBench(flags.config);
  const { secretKey, publicKey } = store.keygen(trust, name, flags);
  if (flags.print) console.log(secretKey);
  log(`${shown(trust)} lists ${publicKey} as ${name}. Commit it.`);
}

export function preregister(monitor: Monitor, { config }: ConfigFlag): Promise<void> {
  return campaign.preregister(findBench(config), monitor);
}

export function record(
  monitor: Monitor,
  { config, out }: ConfigFlag & { out: string },
): Promise<void> {
  return campaign.record(findConfig(config), out, monitor);
}
