/** An arm cut down to what its scores depend on, so that the score stage parses no reply. */
import { ArmOutcomes, outcomesOf } from '@langbench/analysis';
import { readJson, writeText } from '@langbench/files';
import type { Arm, ArmRun, Conformance } from '@langbench/records';
import { z } from 'zod';
import type { Bench } from '../bench';
import { outputPath, outputs } from '../outputs';
import { failuresOf } from './compiler-faults';

const Scorecard = ArmOutcomes.extend({ failures: z.record(z.string(), z.int()) });
export type Scorecard = z.infer<typeof Scorecard>;

export function scorecardOf(run: ArmRun, conformance: readonly Conformance[]): Scorecard {
  return { ...outcomesOf(run), failures: failuresOf(run, conformance) };
}

/** The stage that gives an arm its last verdicts. */
function lastStage(bench: Bench): 'verify' | 'feedback' {
  return outputs.preregistration.read(bench).sampling.feedback_turns > 0 ? 'feedback' : 'verify';
}

const fileOf = (bench: Bench, { id }: Arm): string =>
  outputPath(bench, `${lastStage(bench)}/${id}.scorecard.json`);

/** Writes an arm's verdicts, and its scorecard too if no later stage adds to them. */
export function keepArmRun(bench: Bench, stage: 'verify' | 'feedback', run: ArmRun): void {
  (stage === 'verify' ? outputs.armRun : outputs.repairedRun)(run.arm).write(bench, run);
  if (stage !== lastStage(bench)) return;
  const scorecard = scorecardOf(run, outputs.conformance.read(bench));
  writeText(fileOf(bench, run.arm), JSON.stringify(scorecard));
}

/** It reads one at a time. */
export function* eachScorecard(bench: Bench): Generator<Scorecard> {
  const schema = z.compile(Scorecard);
  for (const { arm } of outputs.sampledArms.read(bench).sampled)
    yield readJson(fileOf(bench, arm), schema);
}
