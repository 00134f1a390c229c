/** What each arm asks, and of whom. */
import { join } from 'node:path';
import type { Problem } from '@langbench/corpus';
import { closing } from '@langbench/files';
import { digestOf, sha256, type ArmRun, type ModelFacts, type Monitor } from '@langbench/records';
import {
  asksFor,
  greedily,
  isLive,
  Journal,
  openHandover,
  openingFor,
  recordedSource,
  replaySource,
  Sampler,
  type Ask,
  type Model,
  type Source,
  type Speaker,
  type Wording,
} from '@langbench/sampling';
import { listedKeys } from '@langbench/store';
import type { Bench } from '../bench';
import { outputs, type PlannedArm } from '../outputs';
import { assertUnchanged, problemsIn } from '../sources';
import { contextsOf } from './contexts';
import { modelsOf } from './models';

export const BYTES_PER_TOKEN = 4;

/** What every step of sampling works with. */
export interface Asking {
  bench: Bench;
  monitor: Monitor;
  corpus: readonly Problem[];
}

type Prompted = Pick<PlannedArm, 'arm' | 'context_hash'>;

/** The models that have an arm among these, each with its own. */
export function byModel<A extends Prompted>(
  bench: Bench,
  arms: readonly A[],
): { model: Model; arms: [A, ...A[]] }[] {
  return modelsOf(bench).models.flatMap((model) => {
    const [first, ...rest] = arms.filter(({ arm }) => arm.model === model.id);
    return first ? [{ model, arms: [first, ...rest] }] : [];
  });
}

export function wordingOf(bench: Bench, { arm, context_hash }: Prompted): Wording {
  const { language, text } = contextsOf(bench).find(
    (one) => one.language.name === arm.language && one.condition === arm.condition,
  )!;
  assertUnchanged(`The context of ${arm.id}`, sha256(text), context_hash);
  const { stated_confidence } = outputs.preregistration.read(bench).sampling;
  return { language, context: text, askConfidence: stated_confidence };
}

export interface Workload {
  problems: Problem[];
  prompts(): ArmRun['prompts'];
  samples: Iterable<Ask>;
  greedy: Iterable<Ask>;
  size: number;
}

export function workloadOf(
  bench: Bench,
  planned: PlannedArm,
  corpus: readonly Problem[],
): Workload {
  const { sampling } = outputs.preregistration.read(bench);
  const wording = wordingOf(bench, planned);
  // A fine-tuned model may have been trained on any of the others.
  const problems = problemsIn(wording.language, corpus).filter(
    ({ trainingEligible }) => !(planned.lineage && trainingEligible),
  );
  const promptOf = (problem: Problem): string => openingFor(problem, wording);
  const greedy = sampling.greedy && !planned.settings_refused.includes('temperature');
  return {
    problems,
    prompts: () => ({
      context: wording.context,
      tasks: Object.fromEntries(
        problems.map((problem) => [problem.id, openingFor(problem, { ...wording, context: '' })]),
      ),
    }),
    samples: asksFor(problems, promptOf, sampling),
    greedy: greedy ? asksFor(problems, promptOf, greedily(sampling)) : [],
    size: problems.length * (sampling.n + Number(greedy)),
  };
}

/** Replies cost money, so the journal lies outside Nx's outputs and survives `nx reset`. */
export function withJournal<T>(bench: Bench, work: (journal: Journal) => Promise<T>): Promise<T> {
  const { campaign_id } = outputs.campaign.read(bench);
  return closing(new Journal(join(bench.state, 'journal.db'), campaign_id, bench.share), work);
}

/** There is no sampler, and no journal, where no model is live. */
export function withSampler<T>(
  bench: Bench,
  wanted: readonly { model: Model }[],
  monitor: Monitor,
  work: (sampler: Sampler | undefined) => Promise<T>,
): Promise<T> {
  const models = wanted.map(({ model }) => model).filter(isLive);
  if (models.length === 0) return work(undefined);
  const { maxSpendUsd } = bench;
  return withJournal(bench, async (journal) => {
    try {
      return await closing(
        new Sampler({ models, journal, maxSpendUsd, signal: monitor.signal }),
        work,
      );
    } finally {
      const spent = journal.spent();
      if (spent > 0)
        monitor.log(`This campaign has spent at most $${spent.toFixed(4)} of $${maxSpendUsd}.`);
    }
  });
}

export function speakerOf({ model_identity: identity }: ModelFacts, journal: Journal): Speaker {
  return { identity, since: journal.sameSince(digestOf(identity)) };
}

export function sourceOf(
  bench: Bench,
  model: Model,
  facts: ModelFacts,
  sampler: Sampler | undefined,
): Source {
  if (model.provider === 'replay') return replaySource(model.recording);
  if (model.provider === 'handover')
    return recordedSource(openHandover(model, listedKeys(bench.trust)).replies, model.replies);
  return sampler!.source(model, speakerOf(facts, sampler!.journal));
}
