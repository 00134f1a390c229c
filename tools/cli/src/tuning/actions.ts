import * as campaign from '@langbench/campaign';
import {
  findConfig,
  writeCard,
  writeTrainingSet,
  type CardOptions,
  type TrainingSetOptions,
} from '@langbench/campaign';
import { describeLeak } from '@langbench/corpus';
import { checked } from '@langbench/files';
import { CheckFailure, LeakageRule, type Monitor } from '@langbench/records';
import { counted } from '@langbench/report';
import type { ConfigFlag, JsonFlag } from '../options';

export function trainingSet(monitor: Monitor, flags: ConfigFlag & TrainingSetOptions): void {
  writeTrainingSet(findConfig(flags.config), flags, monitor);
}

interface LeakageFlags extends JsonFlag {
  problems: string[];
  ngram: number;
  maxOverlap: number;
}

export async function leakage(
  monitor: Monitor,
  training: string[],
  flags: LeakageFlags,
): Promise<void> {
  const rule = {
    ngram: checked(LeakageRule.shape.ngram, flags.ngram, () => '--ngram'),
    max_overlap: checked(LeakageRule.shape.max_overlap, flags.maxOverlap, () => '--max-overlap'),
  };
  const found = await campaign.leakage(training, flags.problems, rule, monitor);
  const { held_out, unsearchable, leaks } = found;
  if (flags.json) console.log(JSON.stringify(found));
  else for (const leak of leaks) console.log(describeLeak(leak.file, leak));
  if (unsearchable.length > 0)
    monitor.log(`With no ${rule.ngram} words of their own to look for: ${unsearchable.join(', ')}`);

  const leaked = new Set(leaks.map(({ problem }) => problem)).size;
  const summary = `Found ${leaked || 'none'} of ${counted(held_out, 'held-out problem')}.`;
  if (leaked > 0) throw new CheckFailure(summary);
  monitor.log(summary);
}

export function card(
  monitor: Monitor,
  adapter: string,
  flags: ConfigFlag & Omit<CardOptions, 'adapter'>,
): Promise<void> {
  return writeCard(findConfig(flags.config), { ...flags, adapter }, monitor);
}

export function handOver(
  monitor: Monitor,
  flags: ConfigFlag & { host: string; out: string },
): Promise<void> {
  return campaign.handOver(findConfig(flags.config), flags, monitor);
}
