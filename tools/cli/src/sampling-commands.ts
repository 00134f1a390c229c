import {
  dryRun,
  handOver,
  record,
  writeCard,
  writeTrainingSet,
  type CardOptions,
  type TrainingSetOptions,
  type Forecast,
} from '@langbench/campaign';
import { counted, table } from '@langbench/report';
import { run } from './commands';

function dollars(usd: number | null): string {
  return usd === null ? '-' : `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

function forecastSummary({ models, spent_usd, max_spend_usd }: Forecast): string {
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

export function dryRunCommand(config: string, json = false): Promise<void> {
  return run(async (monitor) => {
    const forecast = await dryRun(config, monitor);
    console.log(json ? JSON.stringify(forecast) : forecastSummary(forecast));
  });
}

export function recordCommand(config: string, folder: string): Promise<void> {
  return run((monitor) => record(config, folder, monitor));
}

export function handOverCommand(
  config: string,
  flags: { host: string; out: string },
): Promise<void> {
  return run((monitor) => handOver(config, flags, monitor));
}

export function trainingSetCommand(options: TrainingSetOptions): Promise<void> {
  return run(async (monitor) => writeTrainingSet(options, monitor));
}

export function cardCommand(options: CardOptions): Promise<void> {
  return run((monitor) => writeCard(options, monitor));
}
