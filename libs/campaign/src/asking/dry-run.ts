/** What sampling would ask for now, and could cost. */
import { digestOf, type Monitor } from '@langbench/records';
import {
  costOf,
  isLive,
  journalKey,
  worstCost,
  type Ask,
  type Journal,
  type LiveModel,
  type Speaker,
} from '@langbench/sampling';
import { loadBench } from '../bench';
import { outputs, type PlannedArm } from '../outputs';
import { runStage } from '../run-stage';
import { problemsOf } from '../sources';
import { anchorAsks } from './anchors';
import { recallReplies } from './recall';
import { assertPublishable } from './size';
import {
  byModel,
  BYTES_PER_TOKEN,
  speakerOf,
  withJournal,
  workloadOf,
  type Asking,
} from './workload';

interface ModelForecast {
  model: string;
  calls: number;
  /** Estimated from the prompts' length. */
  input_tokens: number;
  most_output_tokens: number;
  /** Of the prompts alone. Costs are null for a model with no prices. */
  input_usd: number | null;
  most_usd: number | null;
  /** Feedback turns and seed checks, which depend on the replies and are not in the figures above. */
  most_further_calls: number;
}

export interface Forecast {
  models: ModelForecast[];
  spent_usd: number;
  max_spend_usd: number | null;
}

function forecastOf(
  model: LiveModel,
  groups: { speaker: Speaker; asks: Iterable<Ask> }[],
  journal: Journal,
): Omit<ModelForecast, 'most_further_calls'> {
  const keys = new Set<string>();
  let bytes = 0;
  let most_output_tokens = 0;
  let most_usd = 0;
  for (const { speaker, asks } of groups) {
    for (const ask of asks) {
      const key = journalKey(speaker, ask);
      if (keys.has(key) || journal.entry(key)) continue;
      keys.add(key);
      bytes += Buffer.byteLength(ask.request.prompt);
      most_output_tokens += ask.request.max_tokens;
      most_usd += worstCost(model, ask.request);
    }
  }
  const calls = keys.size;
  const input_tokens = Math.ceil(bytes / BYTES_PER_TOKEN);
  const { id, pricing } = model;
  return {
    model: id,
    calls,
    input_tokens,
    most_output_tokens,
    input_usd: pricing ? calls * costOf(pricing, input_tokens / (calls || 1), 0) : null,
    most_usd: pricing ? most_usd : null,
  };
}

function modelForecast(
  model: LiveModel,
  arms: readonly [PlannedArm, ...PlannedArm[]],
  journal: Journal,
  { bench, corpus }: Asking,
): ModelForecast {
  const speaker = speakerOf(arms[0], journal);
  const workloads = arms.map((planned) => workloadOf(bench, planned, corpus));
  const anchors = journal.anchorCheck(digestOf(speaker.identity)) ? [] : anchorAsks(bench, corpus);
  const groups = [
    { speaker: { ...speaker, since: journal.campaign }, asks: anchors },
    ...workloads
      .flatMap(({ samples, greedy }) => [samples, greedy])
      .map((asks) => ({ speaker, asks })),
  ];
  const { n, feedback_turns, seed_checks } = outputs.preregistration.read(bench).sampling;
  const samples = workloads.reduce((sum, { problems }) => sum + n * problems.length, 0);
  const most_further_calls =
    samples * feedback_turns + (model.refuses.includes('seed') ? 0 : seed_checks);
  return { ...forecastOf(model, groups, journal), most_further_calls };
}

/** It needs no key, and asks no model. */
export async function dryRun(config: string, monitor: Monitor): Promise<Forecast> {
  await runStage('identity', { config }, monitor);
  const bench = loadBench(config);
  const asking = { bench, monitor, corpus: problemsOf(bench) };
  assertPublishable(bench, asking.corpus);
  const live = byModel(bench, outputs.arms.read(bench).planned).flatMap(({ model, arms }) =>
    isLive(model) ? { model, arms } : [],
  );
  return withJournal(bench, async (journal) => {
    await recallReplies(
      live.map(({ arms }) => arms[0]),
      journal,
      asking,
    );
    return {
      models: live.map(({ model, arms }) => modelForecast(model, arms, journal, asking)),
      spent_usd: journal.spent(),
      max_spend_usd: bench.maxSpendUsd ?? null,
    };
  });
}
