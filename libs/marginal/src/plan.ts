/** The five selectors. Each picks from the design rows or stays unresolved, and none falls back on another. */
import { sha256 } from '@langbench/records';
import { greatest, least } from 'd3-array';
import type { Rules } from './config';
import { pythonDigest } from './python-json';
import { RULE_VERSION, Strategy } from './reports';
import type { Addition, MarginalReport, Plan, Selection } from './reports';

type Decision = { pick?: Addition; reason: string; score?: number | null };
type Selector = (candidates: readonly Addition[], rules: Rules) => Decision;

/** Of equals, the earliest. */
function mostAccurate(candidates: readonly Addition[], reason: string): Decision {
  const pick = greatest(candidates, ({ standalone_accuracy }) => standalone_accuracy)!;
  return { pick, reason, score: pick.standalone_accuracy };
}

const byEffectiveVotes: Selector = (candidates) => {
  const gains = candidates.flatMap((candidate) => {
    const gain = candidate.uncertainty?.effective_votes_delta;
    return gain && gain.point !== null && gain.replicates_undefined === 0
      ? [{ candidate, point: gain.point, low: gain.ci_low!, high: gain.ci_high! }]
      : [];
  });
  if (gains.length < candidates.length)
    return { reason: 'unresolved_design_effective_vote_metrics' };

  const top = greatest(gains, ({ point }) => point)!;
  const score = top.point;
  const rivals = gains.filter((gain) => gain !== top);
  if (rivals.some(({ point }) => point === score)) return { reason: 'marginal_point_estimate_tie' };
  if (score <= 0 || top.low <= 0)
    return { reason: 'marginal_gain_not_positive_with_interval_support', score };
  if (rivals.some(({ high }) => top.low <= high))
    return { reason: 'marginal_ordering_not_interval_separated', score };
  const reason = 'largest_interval_separated_design_delta_effective_votes';
  return { pick: top.candidate, reason, score };
};

const atRandom: Selector = (candidates, { random_seed }) => {
  const digest = sha256([random_seed, ...candidates.map(({ id }) => id)].join('\0'));
  const pick = candidates[Number(BigInt(`0x${digest}`) % BigInt(candidates.length))]!;
  return { pick, reason: 'sha256_seeded_choice_over_canonical_candidate_order' };
};

const byAccuracy: Selector = (candidates) =>
  mostAccurate(candidates, 'highest_design_standalone_accuracy_then_source_order');

const byFamily: Selector = (candidates, { current_verifier_ids, verifier_families }) => {
  const present = new Set(current_verifier_ids.map((id) => verifier_families.get(id)));
  const novel = candidates.filter(({ id }) => !present.has(verifier_families.get(id)));
  return novel.length > 0
    ? mostAccurate(novel, 'unrepresented_family_then_design_accuracy_then_source_order')
    : mostAccurate(candidates, 'no_unrepresented_family_design_accuracy_then_source_order');
};

const byCorrelation: Selector = (candidates) => {
  const means = candidates.map((one) => one.mean_error_correlation_with_current_panel);
  if (means.includes(null)) return { reason: 'candidate_error_correlation_unmeasurable' };
  const score = least(means)!;
  const lowest = candidates.filter((_, index) => means[index] === score);
  const reason = 'minimum_design_mean_error_correlation_then_accuracy_then_source_order';
  return { ...mostAccurate(lowest, reason), score };
};

const SELECTORS: Record<Strategy, Selector> = {
  marginal_effective_votes: byEffectiveVotes,
  random_eligible: atRandom,
  highest_standalone_accuracy: byAccuracy,
  different_family_first: byFamily,
  minimum_mean_pairwise_error_correlation: byCorrelation,
};

/** Freezes the picks. It takes the analysis of one matrix, and has no place for a second. */
export function selectionPlan(design: MarginalReport, rules: Rules): Plan {
  const selectors = Strategy.options.map((strategy): Selection => {
    const { pick, reason, score = null } = SELECTORS[strategy](design.candidates, rules);
    return {
      strategy,
      status: pick ? 'selected' : 'unresolved',
      selected_verifier_id: pick?.id ?? null,
      reason_code: reason,
      design_score: score,
    };
  });
  const plan: Omit<Plan, 'digest_sha256'> = {
    rule_version: RULE_VERSION,
    source: 'design_only',
    design_input_digest_sha256: design.provenance.input_digest_sha256,
    current_verifier_ids: design.analysis.current_verifier_ids,
    candidate_verifier_ids: design.analysis.candidate_verifier_ids,
    selectors,
  };
  return { ...plan, digest_sha256: pythonDigest(plan) };
}
