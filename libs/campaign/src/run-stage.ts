import type { Monitor } from '@langbench/records';
import { loadBench } from './bench';
import type { StageName } from './graph';
import { clearOutputs } from './outputs';
import type { Stage, StageOptions } from './stages/stage';

/** Each is loaded when it runs: a stage is a process of its own, and start-up is most of its time. */
const STAGES: Record<StageName, () => Promise<Stage>> = {
  identity: async () => (await import('./stages/identity')).identity,
  fingerprint: async () => (await import('./stages/fingerprint')).fingerprint,
  'validate-refs': async () => (await import('./stages/validate-refs')).validateRefs,
  sample: async () => (await import('./stages/sample')).sample,
  verify: async () => (await import('./stages/verify')).verify,
  feedback: async () => (await import('./stages/feedback')).feedback,
  score: async () => (await import('./stages/score')).score,
  publish: async () => (await import('./stages/publish')).publish,
  marginal: async () => (await import('./stages/marginal')).marginal,
};

/** Runs one stage on the outputs that the stages before it left. */
export async function runStage(
  name: StageName,
  options: StageOptions,
  monitor: Monitor,
  bench = loadBench(options.config),
): Promise<void> {
  clearOutputs(bench, name);
  const stage = await STAGES[name]();
  await stage(bench, monitor, options);
  monitor.signal.throwIfAborted();
}
