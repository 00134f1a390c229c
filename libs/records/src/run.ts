import { z } from 'zod';
import { Conformance, Origin } from './corpus';
import { Digest } from './digest';
import { History } from './history';
import { ModelConduct, ModelFacts } from './model';
import { Preregistration, Registration } from './preregistration';
import { Report } from './report';
import { Arm, Sample, Tier } from './sample';
import { Seal } from './signing';
import { Isolation } from './verdict';

export const Probe = z.strictObject({
  path: z.string(),
  source: z.string(),
  accepted: z.boolean(),
  /** Of its language's feature matrix, those that an accepted probe uses. */
  features: z.array(z.string()),
  /** BLAKE3 of the probe's canonical tree, or of its sorted diagnostic codes. */
  digest: Digest,
});
export type Probe = z.infer<typeof Probe>;

/** A language as it stood in one run: which toolchain, and how that read each probe. */
export const Fingerprint = z.strictObject({
  language: z.string(),
  toolchain_version: z.string(),
  /** Of its source, where the toolchain states one. */
  toolchain_commit: z.string().nullable(),
  /** SHA-256 of each file that decides how it behaves, such as its binary. */
  toolchain_files: z.array(z.strictObject({ name: z.string(), sha256: Digest })),
  toolchain_digest: Digest,
  syntax_fingerprint: Digest,
  probes: z.array(Probe),
});
export type Fingerprint = z.infer<typeof Fingerprint>;

export const Runner = z.strictObject({
  /** A host's name, or the address of a job in CI. */
  name: z.string(),
  platform: z.string(),
  /** With `-dirty` if a tracked file differed from it. Null outside git. */
  workspace_commit: z.string().nullable(),
});
export type Runner = z.infer<typeof Runner>;

export const ArmRun = z.strictObject({
  arm: Arm,
  ...ModelFacts.shape,
  ...ModelConduct.shape,
  /** Made before its replies were drawn. */
  registration: Registration,
  prompt_template_hash: Digest,
  context_hash: Digest,
  context_characters: z.int(),
  /** A problem's prompt is the context, if there is one, then a blank line, then its task. */
  prompts: z.strictObject({ context: z.string(), tasks: z.record(z.string(), z.string()) }),
  /** Whether the cap kept any of this arm's requests from being sent. */
  spend_cap_hit: z.boolean(),
  /** For a fine-tuned model: whether the syntax has moved since it was trained. */
  syntax_drift: z.boolean().nullable(),
  isolation: Isolation,
  /** Where its replies were verified. */
  runner: Runner,
  /** Of all that decides its verdicts. Where two runs share it, only chance tells them apart. */
  config_digest: Digest,
  /** What the record needs and could not learn. Any one makes the run incomplete. */
  missing_provenance: z.array(z.string()),
  samples: z.array(Sample),
  /** One for each problem, at temperature 0. They are never pooled with the samples. */
  greedy: z.array(Sample),
});
export type ArmRun = z.infer<typeof ArmRun>;

/** It becomes part of a file's name. */
const Id = z.string().regex(/^[\w-]+$/);

/** All that a run found and all that it depended on: enough to score it again offline. */
export const Run = z.strictObject({
  campaign_id: Id,
  run_id: Id,
  published_at: z.iso.datetime(),
  harness_version: z.string(),
  preregistration: Preregistration,
  problem_set_hash: z.partialRecord(Tier, Digest),
  corpora: z.array(Origin),
  problems: z.array(
    z.strictObject({
      id: z.string(),
      digest: Digest,
      training_eligible: z.boolean(),
      anchor: z.boolean(),
      /** By language, those that its reference uses. */
      features: z.record(z.string(), z.array(z.string())),
    }),
  ),
  /** False where any problem is held out, since the replies then show its answers. */
  training_eligible: z.boolean(),
  languages: z.array(Fingerprint),
  conformance: z.array(Conformance),
  arms: z.array(ArmRun),
  history: History,
  report: Report,
});
export type Run = z.infer<typeof Run>;

/** A run that ended before any model was called. */
export const StoppedRun = Run.pick({
  campaign_id: true,
  run_id: true,
  published_at: true,
  harness_version: true,
  preregistration: true,
  languages: true,
}).extend({
  status: z.enum(['reference_migration_required', 'corpus_integrity_failed']),
  runner: Runner,
  faults: z.array(z.string()),
  /** Its probes include the references. */
  training_eligible: z.literal(false),
});
export type StoppedRun = z.infer<typeof StoppedRun>;

export type RunStatus = 'complete' | 'incomplete' | 'spend_cap_reached' | StoppedRun['status'];

/** How a run ended, and all that keeps it from being complete. */
export function statusOf(run: Run | StoppedRun): { status: RunStatus; reasons: string[] } {
  if ('faults' in run) return { status: run.status, reasons: run.faults };
  const reasons = run.report.arms.flatMap(({ arm, incomplete_reasons }) =>
    incomplete_reasons.map((reason) => `${arm.id}: ${reason}`),
  );
  for (const { id, missing, reason } of run.report.not_run)
    if (missing) reasons.push(`${id}: ${reason}`);
  const isCapped = run.arms.some(({ spend_cap_hit }) => spend_cap_hit);
  const shortfall = isCapped ? 'spend_cap_reached' : 'incomplete';
  return {
    status: run.report.run_complete ? 'complete' : shortfall,
    reasons: [...new Set(reasons)],
  };
}

/** A run in the store's index. */
export interface RunRow extends Pick<Run, 'run_id' | 'campaign_id' | 'published_at'> {
  preregistration_digest: string;
  status: RunStatus;
  public_key: string;
}

export interface PastRun extends RunRow {
  reasons: string[];
  arms: number;
  samples: number;
  /** Each language's syntax fingerprint. */
  syntax: Record<string, string>;
}

/** Any change to what a bundle may hold needs a new version, and the old ones must still open. */
export const BUNDLE_VERSION = 1;

export const Bundle = z.strictObject({
  format: z.literal(`langbench-bundle/${BUNDLE_VERSION}`),
  run: z.union([Run, StoppedRun]),
  signature: Seal,
});
export type Bundle = z.infer<typeof Bundle>;
