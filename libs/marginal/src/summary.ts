/** The reports, for people. */
import {
  bracket,
  counted,
  level,
  markdownText,
  oneLine,
  points,
  signed,
  table,
  UNMEASURED,
} from '@langbench/report';
import type { Benchmark } from './benchmark';
import type { Interval } from './bootstrap';
import { isCensored } from './effective-votes';
import type { AuditReport, HoldoutResult, MarginalReport, Strategy } from './reports';

type Spelling = (value: number) => string;
type Effect = Pick<
  HoldoutResult,
  'panel_error_delta' | 'delta_effective_votes' | 'uncertainty' | 'probe_effect'
>;

const decimal: Spelling = (value) => value.toFixed(2);
const percent: Spelling = (share) => `${points(share)}%`;
const votes: Spelling = (value) => (isCensored(value) ? `≥${value}` : decimal(value));
const change: Spelling = (value) => (value > 0 ? '+' : '') + decimal(value);

type Bounds = Pick<Interval, 'ci_low' | 'ci_high'>;

function figure(value: number | null, spell: Spelling, around?: Bounds | null): string {
  if (value === null) return UNMEASURED;
  const { ci_low: low = null, ci_high: high = null } = around ?? {};
  if (low === null || high === null) return spell(value);
  return `${spell(value)} ${bracket({ point: value, low, high }, spell)}`;
}

const negated = (value: number | null): number | null => (value === null ? null : -value);

/** The reports give how far the error falls. People read a change, in which less is better. */
export function errorChange(fall: number | null, around?: Bounds | null): string {
  const mirrored = around && { ci_low: negated(around.ci_high), ci_high: negated(around.ci_low) };
  return figure(negated(fall), signed, mirrored);
}

function title(name: string, evidence: string): string {
  return `${oneLine(name)}: ${evidence} evidence, for diagnosis only`;
}

const EFFECT_HEADS = ['panel error', 'effective votes', 'probes let in'];

function effectCells({ uncertainty, probe_effect: probes, ...effect }: Effect): string[] {
  return [
    errorChange(effect.panel_error_delta, uncertainty?.panel_error_delta),
    figure(effect.delta_effective_votes, change, uncertainty?.effective_votes_delta),
    probes
      ? `${probes.current_breached} → ${probes.augmented_breached} of ${probes.total}`
      : UNMEASURED,
  ];
}

/** Effective votes are relative to the panel's mean accuracy, so the two measures can part ways. */
function disagreement(id: string, effect: Effect, where = ''): string[] {
  const { panel_error_delta: fall, delta_effective_votes: gain } = effect;
  if (fall === null || gain === null) return [];
  const opening = `The measures disagree${where}: with ${oneLine(id)}, effective votes`;
  if (gain > 0 && fall <= 0)
    return [`${opening} rise, but the panel errs ${fall < 0 ? 'more' : 'just as'} often.`];
  return gain < 0 && fall > 0 ? [`${opening} fall, but the panel errs less often.`] : [];
}

function legend(disagreements: string[], confidence: number | undefined): string[] {
  const brackets =
    confidence &&
    ` Brackets are ${level(confidence)} intervals, which take rows to be independent.`;
  const why =
    "Effective votes are measured against the panel's mean accuracy, which a weak verifier lowers. Go by the error.";
  return [
    `Figures are changes on adding the verifier. Panel error is in points, and less is better.${brackets ?? ''}`,
    ...(disagreements.length > 0 ? ['', ...disagreements, why] : []),
  ];
}

function auditTables({ panel, uncertainty: around, verifiers, probes }: AuditReport): string[][][] {
  const { effective_votes_ceiling: ceiling, mean_pairwise_error_correlation: correlation } = panel;
  const measures = [
    ['panel', 'value'],
    ['verifiers', String(panel.nominal_votes)],
    ['effective votes', figure(panel.effective_votes, votes, around?.effective_votes)],
    ['ceiling on effective votes', ceiling === 'unbounded' ? ceiling : figure(ceiling, votes)],
    ['votes by the correlation heuristic', figure(panel.heuristic_n_eff, decimal)],
    [`error at quorum ${panel.quorum}`, figure(panel.error, percent, around?.panel_error)],
    ['false accepts', figure(panel.false_accept_rate, percent)],
    ['false rejects', figure(panel.false_reject_rate, percent)],
    [
      'mean accuracy',
      figure(panel.mean_verifier_accuracy, percent, around?.mean_verifier_accuracy),
    ],
    [
      'mean error correlation',
      figure(correlation, decimal, around?.mean_pairwise_error_correlation),
    ],
  ];
  const members = verifiers.map(({ id, accuracy }) => [oneLine(id), percent(accuracy)]);
  const kinds = [...(probes?.by_kind ?? [])].map(([kind, { breached, total }]) => [
    oneLine(kind),
    `${breached} of ${total}`,
  ]);
  return [
    measures,
    [['verifier', 'accuracy'], ...members],
    ...(probes ? [[['kind of probe', 'let in'], ...kinds]] : []),
  ];
}

function paragraphs(...blocks: string[][]): string {
  return blocks.flatMap((lines) => (lines.length > 0 ? lines.join('\n') : [])).join('\n\n');
}

export function auditSummary(report: AuditReport): string {
  return paragraphs(
    [title(report.gate_id, report.evidence_class)],
    ...auditTables(report).map((rows) => table(rows, 1)),
    report.warnings.map(oneLine),
  );
}

export function auditMarkdown(report: AuditReport): string {
  const line = (cells: string[]): string => `| ${cells.map(markdownText).join(' | ')} |`;
  const text = paragraphs(
    [`# ${markdownText(title(report.gate_id, report.evidence_class))}`],
    ...auditTables(report).map(([head, ...rows]) => [
      line(head!),
      '| --- | ---: |',
      ...rows.map(line),
    ]),
    report.warnings.map((warning) => `- ${markdownText(warning)}`),
    [`Input: \`sha256:${report.provenance.input_digest_sha256}\``],
  );
  return `${text}\n`;
}

function currentPanel(ids: readonly string[]): string {
  return `Current panel: ${ids.map(oneLine).join(', ')}.`;
}

export function additionsSummary(report: MarginalReport): string {
  const { analysis, current_panel: panel, candidates } = report;
  const rows = candidates.map((one) => [
    oneLine(one.id),
    percent(one.standalone_accuracy),
    figure(one.mean_error_correlation_with_current_panel, decimal),
    ...effectCells(one),
  ]);
  return paragraphs(
    [
      title(report.gate_id, report.evidence_class),
      `${currentPanel(analysis.current_verifier_ids)} It errs on ${percent(panel.error)} of ${counted(analysis.non_probe_candidates, 'row')}.`,
    ],
    table([['candidate', 'accuracy', 'correlation', ...EFFECT_HEADS], ...rows], 1),
    legend(
      candidates.flatMap((one) => disagreement(one.id, one)),
      analysis.bootstrap?.confidence_level,
    ),
    report.warnings.map(oneLine),
  );
}

const SPLITS = ['design', 'holdout'] as const;

const SELECTOR_NAMES: Record<Strategy, string> = {
  marginal_effective_votes: 'effective votes',
  random_eligible: 'random',
  highest_standalone_accuracy: 'accuracy',
  different_family_first: 'new family',
  minimum_mean_pairwise_error_correlation: 'least correlated',
};

export function benchmarkSummary({ report, design }: Benchmark): string {
  const { analysis, splits, selection_plan: plan } = report;
  const outcomes = report.holdout_results.map((holdout) => {
    const pick = design.find(({ id }) => id === holdout.selected_verifier_id);
    return { selector: SELECTOR_NAMES[holdout.strategy], id: pick?.id, design: pick, holdout };
  });
  const tables = SPLITS.map((split) => {
    const head = `${split}, ${counted(splits[split].non_probe_candidates, 'row')}`;
    const rows = outcomes.map(({ selector, id, ...on }) => [
      selector,
      oneLine(id ?? UNMEASURED),
      ...effectCells(on[split] ?? on.holdout),
    ]);
    return table([[head, 'pick', ...EFFECT_HEADS], ...rows], 2);
  });
  const disagreements = SPLITS.flatMap((split) =>
    outcomes.flatMap(({ id, ...on }) =>
      id ? disagreement(id, on[split]!, ` on the ${split} rows`) : [],
    ),
  );
  const unresolved = plan.selectors.filter(({ status }) => status === 'unresolved');
  return paragraphs(
    [title(report.benchmark_id, report.evidence_class), currentPanel(plan.current_verifier_ids)],
    ...tables,
    unresolved.map(
      ({ strategy, reason_code }) => `No pick by ${SELECTOR_NAMES[strategy]}: ${reason_code}.`,
    ),
    legend([...new Set(disagreements)], analysis.bootstrap.confidence_level),
    report.warnings.map(oneLine),
  );
}
