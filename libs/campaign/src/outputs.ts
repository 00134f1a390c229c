/** The files that pass from stage to stage. Nx hashes and restores them, and sees nothing else. */
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { readJson, readJsonLines, writeJson, writeJsonLines, writeText } from '@langbench/files';
import {
  Arm,
  ArmNotRun,
  ArmRun,
  Conformance,
  Coverage,
  Digest,
  Draw,
  Fingerprint,
  History,
  Preregistration,
  Report,
  Run,
  Strength,
} from '@langbench/records';
import { z } from 'zod';
import type { Bench } from './bench';
import { isArmStage, shareName, type ArmStage, type StageName } from './graph';

export interface Output<T> {
  read(bench: Bench): T;
  write(bench: Bench, value: T): void;
}

/** Where an output lies. A share keeps those of its arms apart, for `join` to gather. */
export function outputPath({ state, share }: Bench, path: string): string {
  const apart = share && isArmStage(path.split('/')[0]);
  return join(state, 'stages', apart ? shareName(share.number) : '', path);
}

function output<T>(path: `${StageName}/${string}`, schema: z.ZodType<T>): Output<T> {
  const file = (bench: Bench): string => outputPath(bench, `${path}.json`);
  return {
    read: (bench) => readJson(file(bench), schema),
    write: (bench, value) => writeJson(file(bench), value),
  };
}

/** For what may be too large to hold while it is written. */
function lines<T>(path: `${StageName}/${string}`, schema: z.ZodType<T>) {
  const file = (bench: Bench): string => outputPath(bench, `${path}.jsonl`);
  return {
    read: (bench: Bench) => readJsonLines(file(bench), schema).map(({ value }) => value),
    write: (bench: Bench, rows: Iterable<T>) => writeJsonLines(file(bench), rows),
  };
}

const Digests = z.record(z.string(), Digest);

const SampledArm = ArmRun.omit({
  syntax_drift: true,
  isolation: true,
  runner: true,
  config_digest: true,
  missing_provenance: true,
  samples: true,
  greedy: true,
});
export type SampledArm = z.infer<typeof SampledArm>;

/** A language's settings are here because its templates shape the prompt. */
const PlannedArm = SampledArm.omit({
  prompts: true,
  settings_sent: true,
  seed_honoured: true,
  anchors: true,
  spend_cap_hit: true,
  registration: true,
}).extend({ language_settings: Digest });
export type PlannedArm = z.infer<typeof PlannedArm>;

export const outputs = {
  harness: output('identity/harness', z.object({ version: z.string(), digest: Digest })),
  toolchains: output('identity/toolchains', z.object({ sandbox: z.boolean(), digests: Digests })),
  arms: output(
    'identity/arms',
    z.object({ planned: z.array(PlannedArm), not_run: z.array(ArmNotRun) }),
  ),
  corpus: output('identity/corpus', z.object({ only: z.string().optional(), digest: Digest })),
  documents: output('identity/documents', Digest),
  probes: output('identity/probes', Digests),
  conformanceFiles: output('identity/conformance', Digest),
  preregistration: output('identity/preregistration', Preregistration),
  campaign: output('identity/campaign', z.object({ campaign_id: z.string() })),
  history: output('identity/history', History),
  /** By language, the probes that moved since the last stored run. One never stored is left out. */
  moved: output('identity/moved', z.record(z.string(), z.array(z.string()))),
  retry: (stage: ArmStage) => output(`identity/retry-${stage}`, z.string()),
  fingerprints: output('fingerprint/languages', z.array(Fingerprint)),
  problemSet: output(
    'validate-refs/problems',
    Run.pick({ problem_set_hash: true, corpora: true, problems: true }),
  ),
  strength: output('validate-refs/strength', z.array(Strength)),
  coverage: output('validate-refs/coverage', z.array(Coverage)),
  conformance: output('validate-refs/conformance', z.array(Conformance)),
  sampledArms: output(
    'sample/arms',
    z.object({ sampled: z.array(SampledArm), not_run: z.array(ArmNotRun) }),
  ),
  draws: (arm: Arm, run: 'samples' | 'greedy') => lines(`sample/${arm.id}.${run}`, Draw),
  armRun: (arm: Arm) => output(`verify/${arm.id}`, ArmRun),
  repairedRun: (arm: Arm) => output(`feedback/${arm.id}`, ArmRun),
  report: output('score/report', Report),
};

/** Whether `--problem` chose one problem. */
export function isNarrowed(bench: Bench): boolean {
  return outputs.corpus.read(bench).only !== undefined;
}

/** Nx caches whatever is in a stage's folder, so nothing of an earlier run may stay there. */
export function clearOutputs(bench: Bench, stage: string): void {
  const ignore = join(bench.state, '.gitignore');
  if (!existsSync(ignore)) writeText(ignore, '*\n');
  rmSync(outputPath(bench, stage), { recursive: true, force: true });
}
