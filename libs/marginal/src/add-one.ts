/** What each candidate verifier would add to the current panel, taken one at a time. */
import { InputError } from '@langbench/records';
import { sum } from 'd3-array';
import { z } from 'zod';
import { FEWEST_ROWS, interval, METHOD, resample, resampling, TOO_FEW_ROWS } from './bootstrap';
import type { Bootstrap } from './bootstrap';
import { meanOf, phi } from './correlation';
import { isCensored } from './effective-votes';
import { absent, listed } from './ids';
import { sizeOf, type Decisions, type Matrix, type Voter } from './matrix';
import { accuracyOf, appraise, panelOf, raised, standingOf } from './panel';
import type { Panel, Standing } from './panel';
import { pythonDigest } from './python-json';
import { madeBy, Question, type Addition, type MarginalReport } from './reports';

/** In the matrix's order, whatever the order of `ids`. */
export function votersIn({ verifiers, place }: Matrix, ids: readonly string[]): Voter[] {
  const known = verifiers.map(({ id }) => id);
  const unknown = absent(ids, new Set(known));
  if (unknown.length > 0)
    throw new InputError(`${place}: has no verifier ${listed(unknown)}; it has ${listed(known)}`);
  return verifiers.filter(({ id }) => ids.includes(id));
}

/** For both, positive is better. */
interface Gain {
  error: number;
  votes: number | null;
}

function gainOf(before: Standing, after: Standing): Gain {
  const resolved = [before, after].every(({ votes }) => votes !== null && !isCensored(votes));
  return {
    error: before.error - after.error,
    votes: resolved ? after.votes! - before.votes! : null,
  };
}

/** Every panel is measured on the same resamples. */
function uncertainties(
  current: Panel,
  augmented: readonly Panel[],
  bootstrap: Bootstrap,
): Addition['uncertainty'][] {
  const n = current.errs.length;
  const replicates = resample(n, bootstrap, (count) => {
    const before = standingOf(current, count);
    return augmented.map((panel) => gainOf(before, standingOf(panel, count)));
  });
  return augmented.map((panel, index) => {
    const whole = gainOf(standingOf(current), standingOf(panel));
    function around(statistic: keyof Gain) {
      const values = replicates.map((gains) => gains[index]![statistic]);
      return interval(whole[statistic], values, bootstrap);
    }
    return {
      ...resampling(`paired ${METHOD}`, n, bootstrap),
      panel_error_delta: around('error'),
      effective_votes_delta: around('votes'),
    };
  });
}

/** The rows on which `from` errs and `to` does not. */
function mended(from: Decisions, to: Decisions): number {
  return from.errors.filter((row) => !to.errs[row]).length;
}

function probeEffect(current: Panel, augmented: Panel): Addition['probe_effect'] {
  const total = current.breaches.length;
  if (total === 0) return null;
  const before = sum(current.breaches);
  const after = sum(augmented.breaches);
  return {
    total,
    current_breached: before,
    augmented_breached: after,
    breaches_prevented: before - after,
    current_breach_rate: before / total,
    augmented_breach_rate: after / total,
  };
}

function additionOf(
  candidate: Voter,
  current: Panel,
  augmented: Panel,
  uncertainty: Addition['uncertainty'],
): Addition {
  const before = standingOf(current);
  const after = standingOf(augmented);
  const gain = gainOf(before, after);
  const pairwise = current.members.map((member) => ({
    current_verifier_id: member.id,
    error_correlation: phi(candidate, member),
  }));
  const correlation = meanOf(pairwise.map(({ error_correlation }) => error_correlation));
  const toCorrect = mended(current, augmented);
  const toWrong = mended(augmented, current);
  const reasons = raised(
    [isCensored(after.votes), 'augmented_effective_votes_censored'],
    [after.votes === null, 'augmented_effective_votes_undefined'],
    [correlation === null, 'candidate_error_correlation_unmeasurable'],
    [isCensored(before.votes), 'current_effective_votes_censored'],
    [before.votes === null, 'current_effective_votes_undefined'],
    [current.errs.length < FEWEST_ROWS, 'insufficient_non_probe_candidates_for_inference'],
  );
  return {
    id: candidate.id,
    status: reasons.length === 0 ? 'measured' : 'unresolved',
    unresolved_reasons: reasons,
    standalone_accuracy: accuracyOf(candidate),
    current_panel_error: before.error,
    augmented_panel_error: after.error,
    panel_error_delta: gain.error,
    current_effective_votes: before.votes,
    augmented_effective_votes: after.votes,
    delta_effective_votes: gain.votes,
    current_effective_votes_censored: isCensored(before.votes),
    augmented_effective_votes_censored: isCensored(after.votes),
    mean_error_correlation_with_current_panel: correlation,
    pairwise_error_correlations: pairwise,
    transition_counts: {
      candidate_correct_on_current_panel_errors: mended(current, candidate),
      candidate_wrong_on_current_panel_correct_rows: mended(candidate, current),
      panel_decisions_changed: toCorrect + toWrong,
      panel_decisions_changed_to_correct: toCorrect,
      panel_decisions_changed_to_wrong: toWrong,
    },
    probe_effect: probeEffect(current, augmented),
    uncertainty,
    warnings: raised(
      [gain.error < 0, 'With this verifier the panel errs more often.'],
      [toCorrect + toWrong === 0, "This verifier changes none of the panel's decisions."],
      [
        correlation === null,
        "The correlation of this verifier's errors with the panel's is unknown.",
      ],
      [uncertainty?.sufficient_for_inference === false, TOO_FEW_ROWS],
      [
        uncertainty?.effective_votes_delta?.replicates_used === 0,
        'Effective votes are undefined or censored in every resample.',
      ],
    ),
  };
}

export function addOne(matrix: Matrix, asked: z.infer<typeof Question>): MarginalReport {
  const { bootstrap } = asked;
  const current = panelOf(matrix, votersIn(matrix, asked.current_verifier_ids));
  const candidates = votersIn(matrix, asked.candidate_verifier_ids);
  const augmented = candidates.map((one) => panelOf(matrix, [...current.members, one]));
  const doubts = bootstrap && uncertainties(current, augmented, bootstrap);
  const whole = appraise(current);
  const question = {
    current_verifier_ids: current.members.map(({ id }) => id),
    candidate_verifier_ids: candidates.map(({ id }) => id),
    bootstrap,
  };
  return {
    schema: 'marginal-evidence-report-v0.1',
    gate_id: matrix.gate_id,
    evidence_class: matrix.evidence_class,
    authority: 'diagnostic_only',
    analysis: { ...question, quorum: matrix.quorum, ...sizeOf(matrix) },
    current_panel: {
      nominal_votes: current.members.length,
      error: whole.error,
      mean_verifier_accuracy: whole.accuracy,
      mean_pairwise_error_correlation: whole.correlation,
      effective_votes: whole.votes,
      effective_votes_censored: isCensored(whole.votes),
    },
    candidates: candidates.map((one, index) =>
      additionOf(one, current, augmented[index]!, doubts?.[index] ?? null),
    ),
    warnings: [...whole.warnings, ...raised([matrix.rows.length < FEWEST_ROWS, TOO_FEW_ROWS])],
    provenance: {
      ...madeBy('marginal-evidence'),
      input_digest_sha256: matrix.digest,
      analysis_digest_sha256: pythonDigest(z.encode(Question, question)),
    },
  };
}
