import { resolve } from 'node:path';
import type { ExecutorContext, PromiseExecutor } from '@nx/devkit';
import {
  joinShares,
  loadBench,
  runShare,
  runStage,
  type StageName,
  type StageOptions,
} from '@langbench/campaign';
import { shown } from '@langbench/files';
import type { Monitor } from '@langbench/records';
import { attended, EXIT } from '@langbench/report';
import { buildTarget } from './build-target';

function executor<Options extends { config: string }>(
  work: (options: Options, monitor: Monitor, context: ExecutorContext) => Promise<void>,
): PromiseExecutor<Options> {
  return async (options, context) => {
    const config = resolve(context.root, options.config);
    const code = await attended(process.stdout, (monitor) =>
      work({ ...options, config }, monitor, context),
    );
    return { success: code === EXIT.done };
  };
}

const executorFor = (stage: StageName): PromiseExecutor<StageOptions> =>
  executor((options, monitor) => runStage(stage, options, monitor));

/** Nx only warns of a build that does not exist, and would leave an old compiler to be measured. */
export const identity = executor<StageOptions>(async (options, monitor, { projectGraph }) => {
  const bench = loadBench(options.config);
  if (bench.build) buildTarget(bench.build, projectGraph, shown(options.config));
  await runStage('identity', options, monitor, bench);
});
export const fingerprint = executorFor('fingerprint');
export const validateRefs = executorFor('validate-refs');
export const sample = executorFor('sample');
export const verify = executorFor('verify');
export const feedback = executorFor('feedback');
export const score = executorFor('score');
export const publish = executorFor('publish');
export const marginal = executorFor('marginal');

export const share = executor<{ config: string; number: number }>(({ config, number }, monitor) =>
  runShare(config, number, monitor),
);
export const join = executor(async ({ config }, monitor) => joinShares(config, monitor));
