/** What a whole panel is worth, in independent votes. */
import { sum } from 'd3-array';
import { interval, METHOD, resample, resampling, TOO_FEW_ROWS, type Bootstrap } from './bootstrap';
import { meanOf, pairsOf, phiOfCounts } from './correlation';
import { isCensored } from './effective-votes';
import { sizeOf, type Matrix } from './matrix';
import { accuracyOf, appraise, panelOf, raised, standingOf } from './panel';
import type { Appraisal, Panel } from './panel';
import { byCodePoint } from './python-json';
import { madeBy, type AuditReport } from './reports';

type Uncertainty = NonNullable<AuditReport['uncertainty']>;

function uncertaintyOf(panel: Panel, whole: Appraisal, bootstrap: Bootstrap): Uncertainty {
  const n = panel.errs.length;
  const pairs = pairsOf(panel.members).map(([a, b]) => ({
    a: a.errors,
    b: b.errors,
    both: a.errors.filter((row) => b.errs[row]),
  }));
  const replicates = resample(n, bootstrap, (count) => ({
    ...standingOf(panel, count),
    correlation: meanOf(
      pairs.map(({ a, b, both }) => phiOfCounts(n, count(a), count(b), count(both))),
    ),
  }));
  function around(statistic: keyof (typeof replicates)[number]) {
    const values = replicates.map((replicate) => replicate[statistic]);
    return interval(whole[statistic], values, bootstrap);
  }
  const votes = around('votes');
  return {
    ...resampling(METHOD, n, bootstrap),
    panel_error: around('error'),
    mean_verifier_accuracy: around('accuracy'),
    mean_pairwise_error_correlation: around('correlation'),
    effective_votes: votes && { ...votes, ci_high_censored: isCensored(votes.ci_high) },
  };
}

function doubtsOf(uncertainty: Uncertainty): string[] {
  return raised(
    [!uncertainty.sufficient_for_inference, TOO_FEW_ROWS],
    [
      uncertainty.mean_pairwise_error_correlation?.replicates_used === 0,
      'No resample has an error correlation, so it has no interval.',
    ],
    [
      uncertainty.effective_votes?.replicates_used === 0,
      'No resample has effective votes, so they have no interval.',
    ],
  );
}

function probesOf({ probes }: Matrix, { breaches }: Panel): AuditReport['probes'] {
  if (probes.length === 0) return null;
  const kinds = probes.map(({ probe_kind = 'unspecified' }) => probe_kind);
  const by_kind = new Map(
    byCodePoint(new Set(kinds)).map((kind) => [kind, { total: 0, breached: 0 }]),
  );
  for (const [at, kind] of kinds.entries()) {
    const tally = by_kind.get(kind)!;
    tally.total += 1;
    tally.breached += breaches[at]!;
  }
  const total = probes.length;
  const breached = sum(breaches);
  return { total, breached, breach_rate: breached / total, by_kind };
}

export function audit(matrix: Matrix, bootstrap: Bootstrap | null): AuditReport {
  const { gate_id, evidence_class, quorum, rows, probes, verifiers } = matrix;
  const panel = panelOf(matrix, verifiers);
  const whole = appraise(panel);
  const uncertainty = bootstrap && uncertaintyOf(panel, whole, bootstrap);
  const good = rows.filter(({ ground_truth }) => ground_truth === 'accept').length;
  const bad = rows.length - good;
  const falseAccepts = sum(panel.errors, (row) => panel.accepts[row]);
  return {
    schema: uncertainty ? 'gate-audit-report-v0.2' : 'gate-audit-report-v0.1',
    gate_id,
    evidence_class,
    inputs: {
      candidates: rows.length + probes.length,
      ...sizeOf(matrix),
      verifiers: verifiers.length,
      known_good: good,
      known_bad: bad,
    },
    verifiers: verifiers.map((one) => ({
      id: one.id,
      accuracy: accuracyOf(one),
      errors: one.errors.length,
    })),
    panel: {
      quorum,
      nominal_votes: verifiers.length,
      mean_verifier_accuracy: whole.accuracy,
      mean_pairwise_error_correlation: whole.correlation,
      skipped_correlation_pairs: whole.unmeasuredPairs,
      error: whole.error,
      false_accept_rate: bad > 0 ? falseAccepts / bad : null,
      false_reject_rate: good > 0 ? (panel.errors.length - falseAccepts) / good : null,
      effective_votes: whole.votes,
      heuristic_n_eff: whole.heuristic,
      effective_votes_ceiling: whole.ceiling,
    },
    ...(uncertainty && { uncertainty }),
    probes: probesOf(matrix, panel),
    warnings: [...whole.warnings, ...(uncertainty ? doubtsOf(uncertainty) : [])],
    provenance: { ...madeBy('gate-audit'), input_digest_sha256: matrix.digest },
  };
}
