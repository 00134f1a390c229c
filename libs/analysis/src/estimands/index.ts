/** Tests every preregistered claim of a campaign, as one family. */
import {
  groupsOf,
  EstimandId,
  type Claim,
  type Effect,
  type Hypothesis,
  type Report,
} from '@langbench/records';
import { comparePaired, findingOf, holm, type Comparison } from '@langbench/stats';
import { countsOf, stratumOf } from '../cells';
import { planOf } from '../plan';
import { E5, E6 } from './across-campaigns';
import type { Definition, Evidence, Pairing, Side } from './definition';
import { lookOf } from './looks';
import { mixedTests } from './mixed';
import { pairingsOf, problemsFor } from './pairings';
import { statementOf } from './statement';
import { E1, E2, E3, E4 } from './within-campaign';

const DEFINITIONS: Record<EstimandId, Definition> = { E1, E2, E3, E4, E5, E6 };

export const needsFreshProblems = (id: EstimandId): boolean => DEFINITIONS[id].fresh ?? false;

/** A claim before it is tested. */
interface Proposal extends Pairing {
  hypothesis: Hypothesis;
  /** Or a sentence on why it cannot be tested. */
  problems: Set<string> | string;
}
type Testable = Proposal & { problems: Set<string> };

const isTestable = (one: Proposal): one is Testable => typeof one.problems !== 'string';
const isE5 = ({ hypothesis }: Proposal): boolean => hypothesis.estimand === 'E5';

function proposalsOf(id: EstimandId, evidence: Evidence) {
  const hypotheses = evidence.today.preregistration.hypotheses.filter((h) => h.estimand === id);
  const reasons = new Set(hypotheses.length > 0 ? [] : ['It is not preregistered.']);
  const proposals: Proposal[] = [];
  for (const hypothesis of hypotheses)
    for (const one of pairingsOf(hypothesis, DEFINITIONS[id], evidence))
      if (typeof one === 'string') reasons.add(one);
      else
        proposals.push({
          ...one,
          hypothesis,
          problems: problemsFor(one, DEFINITIONS[id], evidence),
        });
  // Where hypotheses overlap, a pair of arms is still one claim.
  const distinct = groupsOf(proposals, ({ label, a }) => [label, a.cell.tier, a.cell.contaminated]);
  return {
    id,
    proposals: distinct.map(([first]) => first),
    reason: [...reasons].join(' ') || null,
  };
}

/** The mixed model decides where there is one, and must then agree on the sign. */
function findingFrom(comparison: Comparison, mixed: Effect['mixed'], p: number, alpha: number) {
  const agrees =
    !mixed || ('log_odds' in mixed && mixed.log_odds.point * comparison.difference.point > 0);
  return agrees ? findingOf(comparison, p, alpha) : 'unresolved';
}

function effectsOf(
  family: readonly Testable[],
  alphaOf: (one: Testable) => number,
  { today }: Evidence,
): Map<Proposal, Effect> {
  const plan = planOf(today.preregistration.analysis);
  const mixedTest = mixedTests(today);
  const tests = family.map((one) => {
    const { a, b, problems, hypothesis } = one;
    const countsA = countsOf(a.cell, problems);
    const countsB = countsOf(b.cell, problems);
    const comparison = comparePaired(countsA, countsB, { ...plan, alpha: alphaOf(one) })!;
    const mixed = DEFINITIONS[hypothesis.estimand].mixed ? mixedTest(one, problems) : null;
    const p = mixed ? ('p_value' in mixed ? mixed.p_value : null) : comparison.p;
    return { one, comparison, mixed, p };
  });
  // Whether a contrast is estimable depends on the verdicts, so one that is not stays in the family.
  const adjusted = holm(tests.map(({ p }) => p ?? 1));
  return new Map(
    tests.map(({ one, comparison, mixed, p }, index) => [
      one,
      {
        problems: comparison.problems,
        rate_a: comparison.rates[0]!,
        rate_b: comparison.rates[1]!,
        difference: comparison.difference,
        test: comparison.test,
        p_value: comparison.p,
        mixed,
        p_adjusted: p === null ? null : adjusted[index]!,
        alpha: alphaOf(one),
        floor: comparison.floor,
        finding: findingFrom(comparison, mixed, adjusted[index]!, alphaOf(one)),
      },
    ]),
  );
}

function claimOf(one: Proposal, effect: Effect | undefined, { today }: Evidence): Claim {
  const named = ({ cell, campaign }: Side): Claim['a'] => ({
    ...cell.arm,
    campaign_id: campaign === today ? null : campaign.campaign_id,
  });
  return {
    hypothesis: one.hypothesis.statement,
    label: one.label,
    ...stratumOf(one.a.cell),
    a: named(one.a),
    b: named(one.b),
    effect: effect ?? null,
    statement: effect ? statementOf(effect, one.a.cell) : String(one.problems),
    notes: one.notes ?? [],
  };
}

export function estimandsOf(evidence: Evidence): Pick<Report, 'estimands' | 'look'> {
  const all = EstimandId.options.map((id) => proposalsOf(id, evidence));
  const testable = all.flatMap(({ proposals }) => proposals).filter(isTestable);
  const { look = null, claims: standing } = lookOf(testable.filter(isE5), evidence) ?? {};
  const effects = effectsOf(
    testable.filter((one) => !(standing && isE5(one))),
    (one) => (isE5(one) ? look!.alpha : evidence.today.preregistration.analysis.alpha),
    evidence,
  );
  const estimands = all.map(({ id, proposals, reason }) => {
    const { title, validity, descriptive = false } = DEFINITIONS[id];
    const claims =
      id === 'E5' && standing
        ? standing
        : proposals.map((one) => claimOf(one, effects.get(one), evidence));
    return { id, title, validity, descriptive, claims, reason };
  });
  return { estimands, look };
}
