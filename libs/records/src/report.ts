import { z } from 'zod';
import { Estimand, Estimate, Look } from './claim';
import { CompilerFault, Coverage } from './corpus';
import { Digest } from './digest';
import { Arm, ArmNotRun, Condition, Stratum } from './sample';
import { VerdictClass } from './verdict';

/** One arm on one stratum of the problems. What was not measured is null. */
export const ArmScore = z.strictObject({
  arm: Arm,
  ...Stratum.shape,
  samples: z.int(),
  pass_at_k: z.array(
    z.strictObject({ k: z.int(), problems: z.int(), estimate: Estimate.nullable() }),
  ),
  /** pass@1 of the replies at temperature 0. */
  greedy: Estimate.nullable(),
  /** pass@1 after one and three feedback turns, as far as so many were preregistered. */
  after_turns: z.array(z.strictObject({ turns: z.int(), estimate: Estimate.nullable() })),
  compile_rate: Estimate.nullable(),
  verdicts: z.record(VerdictClass, z.int()),
  /** The tokens, in and out, of all first replies, over the number that passed. So is the cost. */
  tokens_per_success: z.number().nullable(),
  cost_per_success_usd: z.number().nullable(),
  /** The mean squared error of the chances that replies stated, and how many stated one. */
  brier: z.strictObject({ score: z.number(), samples: z.int() }).nullable(),
  /** Why the arm may enter no comparison. Empty when it is complete. */
  incomplete_reasons: z.array(z.string()),
});
export type ArmScore = z.infer<typeof ArmScore>;

/** One way in which this campaign differs from the one before. */
export const Change = z.strictObject({
  kind: z.enum(['syntax', 'toolchain', 'conformance', 'preregistration', 'problems', 'model']),
  summary: z.string(),
  /** The probes, programs or problems in question. */
  names: z.array(z.string()),
});
export type Change = z.infer<typeof Change>;

/** One model in one language, under each condition. It describes; E2 holds the claims. */
export const Lift = z.strictObject({
  model: z.string(),
  language: z.string(),
  ...Stratum.shape,
  conditions: z.array(
    z.strictObject({
      condition: Condition,
      context_characters: z.int(),
      pass_at_1: Estimate.nullable(),
      /** The paired difference from C0. Null for C0, and where either arm is incomplete. */
      over_c0: Estimate.nullable(),
    }),
  ),
});
export type Lift = z.infer<typeof Lift>;

/** Where diagnostics and features are tallied: the arms of every model, taken together. */
const Setting = z.strictObject({ language: z.string(), condition: Condition, ...Stratum.shape });

/** The first error that the compiler gave, with names and numbers taken out. */
export const Diagnostic = Setting.extend({
  message: z.string(),
  samples: z.int(),
  /** Of all the samples in this setting. */
  share: z.number(),
  problems: z.int(),
  /** How many compiled after one feedback turn. Null where none had a turn. */
  repaired: z.int().nullable(),
  example: z.strictObject({ arm: z.string(), problem: z.string(), index: z.int() }),
});
export type Diagnostic = z.infer<typeof Diagnostic>;

/** pass@1 on the problems whose references use a feature, and on the rest. It is not a test. */
export const FeatureScore = Setting.extend({
  feature: z.string(),
  problems: z.int(),
  pass_at_1: z.number(),
  pass_at_1_without: z.number(),
});
export type FeatureScore = z.infer<typeof FeatureScore>;

/** One complete arm in one campaign. The problems may differ between points; E5 pairs them. */
const TrendPoint = z.strictObject({
  campaign_id: z.string(),
  syntax_fingerprint: Digest,
  toolchain_version: z.string(),
  problems: z.int(),
  pass_at_1: Estimate,
});
export type TrendPoint = z.infer<typeof TrendPoint>;

/** Oldest first. The last point is this campaign's. */
export const Trend = z.strictObject({ arm: Arm, ...Stratum.shape, points: z.array(TrendPoint) });
export type Trend = z.infer<typeof Trend>;

export const Report = z.strictObject({
  schema_version: z.literal(1),
  campaign_id: z.string(),
  preregistration_digest: Digest,
  /** Null in a first campaign, which has no changes either. */
  previous_campaign_id: z.string().nullable(),
  changes: z.array(Change),
  /** All six, in order. */
  estimands: z.array(Estimand),
  /** Null where E5 tested nothing. */
  look: Look.nullable(),
  problems: z.int(),
  n: z.int(),
  confidence: z.number(),
  /** The chance with which a difference as large as a floor is found. */
  power: z.number(),
  arms: z.array(ArmScore),
  /** The problems that are scored again as T1, where no corpus of that tier is mounted. */
  floor_problems: z.array(z.string()),
  not_run: z.array(ArmNotRun),
  /** What a reader must know of how a model was sampled. */
  caveats: z.array(z.string()),
  run_complete: z.boolean(),
  /** Only where a model has more than one condition. */
  lift: z.array(Lift),
  /** Within each setting, the few that hurt most, worst first. So are the features. */
  diagnostics: z.array(Diagnostic),
  features: z.array(FeatureScore),
  coverage: z.array(Coverage),
  /** Worst first. */
  compiler_faults: z.array(CompilerFault),
  /** Only for arms that an earlier campaign also ran. */
  trend: z.array(Trend),
  conflict_of_interest: z.string(),
});
export type Report = z.infer<typeof Report>;
