import { History, NO_HISTORY, sha256, verdict } from '@langbench/records';
import {
  claiming,
  estimandIn,
  madeUpArm,
  madeUpRun,
  plantedVerdicts,
  preregistration,
} from '@langbench/testing';
import { historyAfter } from '..';

const STEADY = {
  drifted: false,
  same_since: 'c-1',
  score: 0.8,
  earlier_score: null,
  snapshots: ['one'],
  earlier_snapshots: ['one'],
};

/** Campaigns in turn, each of one T2 arm at a planted rate. Any other syntax has moved a probe. */
function series(...campaigns) {
  let history = NO_HISTORY;
  return campaigns.map(({ rate, syntax, model, id = 'm.lang.C1', plan, ...options }, index) => {
    const verdicts = plantedVerdicts(rate, { seed: index + 1, tier: 'T2' });
    const moved = history.campaigns
      .flatMap(({ languages }) => languages)
      .filter(({ toolchain_version }) => toolchain_version !== syntax)
      .map(({ syntax_fingerprint }) => [syntax_fingerprint, ['probe']]);
    const run = madeUpRun([madeUpArm(id, verdicts, { anchors: STEADY, ...model })], {
      campaign_id: `c-${index + 1}`,
      plan: { ...claiming('E5', 'E6'), ...plan },
      syntax,
      history: { ...history, moved: Object.fromEntries(moved) },
      ...options,
    });
    history = History.parse(historyAfter(run, run.history));
    return run;
  });
}
const last = (id, ...campaigns) => estimandIn(series(...campaigns).at(-1), id);
const OLD = { rate: 0.4, syntax: 'old' };
const NEW = { rate: 0.65, syntax: 'new' };

describe('a syntax change', () => {
  it('has its planted effect recovered, at the first share of alpha', () => {
    const [{ effect, a, b }] = last('E5', OLD, NEW).claims;
    expect([a.campaign_id, b.campaign_id]).toEqual([null, 'c-1']);
    expect(effect).toMatchObject({ finding: 'higher', alpha: expect.closeTo(0.05 / 11, 6) });
    expect(effect.difference.low).toBeLessThan(0.25);
    expect(effect.difference.high).toBeGreaterThan(0.25);
  });

  it.each([
    ['m has drifted', { model: { anchors: { ...STEADY, drifted: true, same_since: 'c-2' } } }],
    ['the anchors do not show', { model: { anchors: { ...STEADY, same_since: 'c-2' } } }],
    ['m has no anchors', { model: { anchors: null } }],
    ['m is another model now', { model: { model_identity: { model: 'next' } } }],
    [
      'the two campaigns differ in sampling.temperature',
      { plan: preregistration({ n: 5, temperature: 1 }) },
    ],
  ])('is withheld, and spends no alpha, where %s', (why, change) => {
    const run = series(OLD, { ...NEW, ...change }).at(-1);
    expect(estimandIn(run, 'E5').claims).toMatchObject([
      { effect: null, statement: expect.stringContaining(`Withheld: ${why}`) },
    ]);
    expect(run.report.look).toBeNull();
  });

  it('is not looked for where the syntax stood still', () => {
    expect(last('E5', OLD, { ...NEW, syntax: 'old' })).toMatchObject({
      claims: [],
      reason: 'The syntax of lang has not moved since campaign c-1.',
    });
  });

  it('pairs only the problems whose statement and cases are unchanged', () => {
    const problem = (id) => id.endsWith('7') && { digest: sha256('edited') };
    expect(last('E5', OLD, { ...NEW, problem }).claims[0].effect.problems).toBe(180);
  });

  it('names a conformance result that moved with it', () => {
    const result = (name) => [{ language: 'lang', construct: 'recursion', verdict: verdict(name) }];
    const { claims } = last(
      'E5',
      { ...OLD, conformance: result('wrong_answer') },
      { ...NEW, conformance: result('pass') },
    );
    expect(claims[0].notes).toEqual([
      'Conformance results moved with the syntax: recursion (wrong_answer, now pass).',
    ]);
  });

  it.each([
    ['was incomplete', { model: { spend_cap_hit: true } }],
    ['ran another model', { id: 'other.lang.C1' }],
  ])('reaches back past a campaign that %s', (_, between) => {
    const { claims } = last('E5', OLD, { ...NEW, ...between }, NEW);
    expect(claims).toMatchObject([{ b: { campaign_id: 'c-1' }, effect: { finding: 'higher' } }]);
  });

  it('gets no second look, and shows its first result', () => {
    const runs = series(OLD, { ...NEW, rate: 0.4 }, OLD, NEW, { rate: 0.4, syntax: 'next' });
    expect(runs.map(({ report: { look } }) => look && [look.number, look.alpha > 0])).toEqual([
      null,
      [1, true],
      [2, true],
      [1, false],
      [3, true],
    ]);
    const [first, again] = [runs[1], runs[3]].map((run) => estimandIn(run, 'E5').claims[0]);
    expect(first.effect.finding).toBe('unresolved');
    expect(again).toMatchObject({ effect: first.effect, a: { campaign_id: 'c-2' } });
  });

  it('cannot spend more than is left, under a new preregistration', () => {
    const spending = (alpha) => ({
      analysis: { ...preregistration().analysis, alpha, halfway: 1 },
    });
    const runs = series(
      OLD,
      { ...NEW, plan: spending(0.05) },
      { ...OLD, syntax: 'next', plan: spending(0.01) },
    );
    expect(runs[2].report.look).toMatchObject({ number: 2, alpha: 0 });
    expect(estimandIn(runs[2], 'E5').claims[0].effect.finding).toBe('unresolved');
  });
});

describe('the cost of drift', () => {
  const adapter = (syntax_drift) => ({ base: 'base', syntax_drift });
  const stale = { rate: 0.4, syntax: 'new', model: adapter(true) };
  const retrained = { rate: 0.7, syntax: 'new', model: adapter(false) };

  it('is recovered once the model is retrained', () => {
    const run = series(stale, retrained).at(-1);
    const [{ effect, a }] = estimandIn(run, 'E6').claims;
    expect([effect.finding, a.campaign_id]).toEqual(['lower', 'c-1']);
    expect(effect.difference.low).toBeLessThan(-0.3);
    expect(effect.difference.high).toBeGreaterThan(-0.3);
    expect(estimandIn(run, 'E5').claims).toEqual([]);
  });

  it('is also found where both adapters are in one campaign', () => {
    const arms = [stale, retrained].map(({ rate, model }, seed) =>
      madeUpArm(`v${seed}.lang.C0`, plantedVerdicts(rate, { seed: seed + 1 }), model),
    );
    expect(estimandIn(madeUpRun(arms, { plan: claiming('E6') }), 'E6').claims).toMatchObject([
      { label: 'v0 − v1: lang C0', effect: { finding: 'lower' } },
    ]);
  });

  it('is never taken for an effect of syntax', () => {
    expect(last('E5', { ...retrained, syntax: 'old' }, stale)).toMatchObject({
      claims: [],
      reason: 'This campaign lacks a model that is not fine-tuned.',
    });
  });

  it('is withheld if the syntax moved again', () => {
    expect(last('E6', stale, { ...retrained, syntax: 'newer' }).claims).toMatchObject([
      { effect: null, statement: expect.stringContaining('the syntax moved again') },
    ]);
  });
});

describe('earlier campaigns', () => {
  it('give the trend, without the incomplete ones, and only the last keeps its counts', () => {
    const runs = series(OLD, { ...OLD, model: { spend_cap_hit: true } }, NEW, NEW);
    const { trend } = runs[3].report;
    expect(trend[0].points.map((point) => [point.campaign_id, point.toolchain_version])).toEqual([
      ['c-1', 'old'],
      ['c-3', 'new'],
      ['c-4', 'new'],
    ]);
    expect(runs[0].report.trend).toEqual([]);
    expect(runs[3].history.campaigns.map(({ campaign_id }) => campaign_id)).toEqual(['c-3']);
  });

  it('keep the look and the arms of a run, whatever later runs of its campaign lack', () => {
    const [, whole] = series(OLD, NEW);
    const [, narrow] = series(OLD, { ...NEW, id: 'other.lang.C1' });
    const { looks, campaigns, trend } = [whole, whole, narrow].reduce(
      (history, run) => historyAfter(run, history),
      whole.history,
    );
    expect(looks).toMatchObject([{ number: 1 }]);
    expect(campaigns.map(({ cells }) => cells[0].arm.model)).toEqual(['m', 'other']);
    expect(trend.map(({ points }) => points.length)).toEqual([2, 1]);
  });

  it('give what changed', () => {
    const problem = (id) => id === 'T2-7' && { digest: sha256('edited') };
    const plan = preregistration({ n: 5, seed: 2 });
    const { report } = series(OLD, { ...NEW, id: 'n.lang.C1', problem, plan })[1];
    expect(report.previous_campaign_id).toBe('c-1');
    expect(report.changes.map(({ kind, names }) => [kind, ...names])).toEqual([
      ['syntax', 'probe'],
      ['toolchain', 'old, now new'],
      ['preregistration', 'sampling.seed'],
      ['problems', 'T2-7'],
      ['model', 'n'],
      ['model', 'm'],
    ]);
  });
});
