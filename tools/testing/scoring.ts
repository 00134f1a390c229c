import { outcomesOf, scoreArm, scoreRun } from '@langbench/analysis';
import { NO_HISTORY, Preregistration, sha256, verdict } from '@langbench/records';
import { preregistration } from './workspace';

/**
 * An arm, such as `m.lang.C0`, with made-up verdicts and no replies. Each problem has a list of
 * classes or of a sample's fields. Its tier is T3 unless its name begins with another.
 */
export function madeUpArm(id, byProblem, fields = {}) {
  const [model, language, condition] = id.split('.');
  const samples = Object.entries(byProblem).flatMap(([problem, list]) =>
    list.map((one, index) => ({
      problem,
      index,
      tier: /^T\d/.exec(problem)?.[0] ?? 'T3',
      contaminated: false,
      fresh: true,
      request_digest: '0'.repeat(64),
      reply: null,
      candidate: null,
      confidence: null,
      repairs: [],
      ...(typeof one === 'string' ? { verdict: verdict(one) } : one),
    })),
  );
  return {
    arm: { id, model, language, condition, replayed: false },
    model_identity: { model },
    cutoff: null,
    base: null,
    lineage: null,
    host: null,
    settings_refused: [],
    settings_sent: [],
    seed_honoured: null,
    anchors: null,
    prompt_template_hash: sha256(language),
    context_hash: sha256(condition),
    prompts: { context: '', tasks: {} },
    context_characters: 100 * Number(condition[1]),
    spend_cap_hit: false,
    missing_provenance: [],
    syntax_drift: null,
    isolation: 'bubblewrap',
    samples,
    greedy: [],
    ...fields,
  };
}

/** Scores made-up arms as one run. `problem` gives any fields of a problem that are not the usual. */
export function madeUpRun(arms, { plan, syntax = 'first', problem, ...fields } = {}) {
  const ids = new Set(arms.flatMap(({ samples }) => samples.map((sample) => sample.problem)));
  const run = {
    campaign_id: 'c-1',
    preregistration: Preregistration.parse({ ...preregistration({ n: 5 }), ...plan }),
    problem_set_hash: {},
    problems: [...ids].map((id) => ({
      id,
      digest: sha256(id),
      training_eligible: false,
      anchor: false,
      features: {},
      ...problem?.(id),
    })),
    languages: [...new Set(arms.map(({ arm }) => arm.language))].map((language) => ({
      language,
      toolchain_version: syntax,
      toolchain_digest: sha256(syntax),
      syntax_fingerprint: sha256(language + syntax),
      probes: [],
    })),
    conformance: [],
    history: NO_HISTORY,
    arms,
    ...fields,
  };
  const scored = arms.map((arm) => scoreArm(outcomesOf(arm), run));
  return { ...run, report: scoreRun(scored, run) };
}

/** Five verdicts for each of 200 problems of differing difficulty, which pass at about `rate`. */
export function plantedVerdicts(rate, { seed, tier = 'T3' }) {
  return Object.fromEntries(
    Array.from({ length: 200 }, (_, index) => {
      const chance = rate + 0.4 * ((index + 0.5) / 200 - 0.5);
      // Multiples of an irrational number round up as often as they should, with little luck.
      const passes = Math.floor(5 * chance + ((index * Math.sqrt(seed + 0.5)) % 1));
      return [`${tier}-${index}`, [0, 1, 2, 3, 4].map((at) => (at < passes ? 'pass' : 'no_code'))];
    }),
  );
}

/** A preregistration's fields for these hypotheses, each an estimand or a whole entry. */
export function claiming(...hypotheses) {
  return {
    language: 'lang',
    hypotheses: hypotheses.map((one) => ({
      statement: 'They differ.',
      ...(typeof one === 'string' ? { estimand: one } : one),
    })),
  };
}

export const estimandIn = ({ report }, id) => report.estimands.find((one) => one.id === id);
