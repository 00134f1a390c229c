import { z } from 'zod';
import { EstimandId } from './claim';
import { Digest } from './digest';
import { EvidenceProtocol } from './evidence';
import { Text } from './fields';
import { Condition, Tier } from './sample';
import { Seal } from './signing';
import { Limits } from './verdict';

const Share = z.number().min(0).max(1);

export const LeakageRule = z.strictObject({
  ngram: z.int().min(3).max(64).describe('How many words in a row must match.'),
  max_overlap: Share.lt(1).describe(
    "A passage with a larger share of a held-out text's n-grams is a leak.",
  ),
});
export type LeakageRule = z.infer<typeof LeakageRule>;

const Language = Text.toLowerCase();
const some = <T extends z.ZodType>(item: T) => z.array(item).min(1).optional();
const Tiers = some(z.string().toUpperCase().pipe(Tier));
const Conditions = some(z.string().toUpperCase().pipe(Condition));

/** It becomes a claim for each pair of arms that fits it, on each stratum. */
export const Hypothesis = z.strictObject({
  estimand: z.string().toUpperCase().pipe(EstimandId),
  statement: Text.describe('What is expected, in words. Every test is two-sided.'),
  tiers: Tiers.describe("The default is the estimand's own."),
  conditions: Conditions.describe("The default is the estimand's own."),
  models: some(Text).describe('The default is every model that the estimand applies to.'),
  against: some(Language).describe('For E3 and E4. The default is every other language.'),
});
export type Hypothesis = z.infer<typeof Hypothesis>;

/** What a bench must have. Whatever is left out is open, except that a panel must be named. */
const Design = z.strictObject({
  tiers: Tiers,
  conditions: Conditions,
  languages: some(Language),
  models: some(Text).describe('The ids in bench.yaml, apart from those that the panel picks.'),
  panel: Digest.optional().describe("The digest of the panel's rules."),
  toolchains: z
    .record(Language, z.string('expected a version in quotes'))
    .default({})
    .describe('By language: "3.11" admits 3.11.7 and refuses 3.12.'),
});
export type Design = z.infer<typeof Design>;

const CONFLICT_OF_INTEREST =
  'Those who run this benchmark chose its problems, references and contexts. They may also make ' +
  'the language under test, the compiler that judges it and a model that is scored. Nothing here ' +
  'ranks models or languages.';

/** What is fixed before any reply is drawn. Changing it begins a new campaign. */
export const Preregistration = z
  .strictObject({
    schema_version: z.literal(1),
    supersedes: Digest.optional().describe('The digest of the signed one that this replaces.'),
    conflict_of_interest: Text.default(CONFLICT_OF_INTEREST).describe('Every report carries it.'),
    language: Language.optional().describe('The language under test.'),
    hypotheses: z.array(Hypothesis).default([]),
    design: Design.prefault({}),
    sampling: z.strictObject({
      n: z.int().min(1).max(1000).describe('Replies drawn for each problem in each arm.'),
      temperature: z.number().min(0).max(2),
      top_p: z.number().positive().max(1),
      max_tokens: z.int().positive().default(16_384).describe('Reasoning counts towards it.'),
      seed: z.int().nonnegative(),
      greedy: z.boolean().default(true).describe('One more reply at temperature 0, kept apart.'),
      feedback_turns: z
        .int()
        .min(0)
        .max(10)
        .default(0)
        .describe("How often a model may answer the compiler's diagnostics."),
      stated_confidence: z
        .boolean()
        .default(false)
        .describe('Asks each reply for its chance of being right.'),
      seed_checks: z
        .int()
        .min(0)
        .max(100)
        .default(3)
        .describe('Requests that each model gets twice, to see whether it honours a seed.'),
    }),
    limits: Limits.describe('What one candidate may use on all the cases of one problem.'),
    thresholds: z.strictObject({
      max_infra_rate: Share.describe('An arm with more infrastructure errors is incomplete.'),
      max_truncation_rate: Share.describe('An arm with more truncated replies is incomplete.'),
    }),
    corpus: z.strictObject({
      min_cases: z.int().min(1).describe('Distinct hidden cases that each parallel problem needs.'),
      min_problem_kill_rate: Share.describe("Of a reference's mutants, what its cases must fail."),
      min_tier_kill_rate: Share.describe('The same, over all the mutants of a tier.'),
      refuse_duplicates: z
        .enum(['none', 'renamed', 'templates'])
        .describe('`templates` also refuses references that differ only in their constants.'),
    }),
    leakage: LeakageRule,
    marginal: EvidenceProtocol.prefault({}),
    analysis: z.strictObject({
      k: z.array(z.int().positive()).min(1).describe('The k of each pass@k to report.'),
      confidence: z.number().min(0.5).lt(1),
      alpha: z
        .number()
        .positive()
        .max(0.5)
        .default(0.05)
        .describe('The chance of any false finding in a campaign, and in all syntax changes.'),
      halfway: z
        .int()
        .positive()
        .default(10)
        .describe('After this many syntax changes, half of alpha is spent.'),
      power: z.number().min(0.5).lt(1).default(0.8).describe('It sets the resolution floor.'),
      bootstrap_replicates: z.int().min(100).max(100_000),
      seed: z.int().nonnegative(),
    }),
  })
  .refine(({ sampling, analysis }) => analysis.k.every((k) => k <= sampling.n), {
    path: ['analysis', 'k'],
    error: 'pass@k needs at least k replies a problem; lower k or raise sampling.n',
  })
  .refine(({ hypotheses, language }) => hypotheses.length === 0 || language, {
    path: ['hypotheses'],
    error: 'are about one language; name it with `language`',
  });
export type Preregistration = z.infer<typeof Preregistration>;

/** The signature is of the preregistration and the time together. */
export const Registration = z.strictObject({ signed_at: z.iso.datetime(), signature: Seal });
export type Registration = z.infer<typeof Registration>;

export const SignedPreregistration = Registration.extend({ preregistration: Preregistration });
export type SignedPreregistration = z.infer<typeof SignedPreregistration>;
