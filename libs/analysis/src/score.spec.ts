import { verdict } from '@langbench/records';
import { madeUpArm, madeUpRun, preregistration } from '@langbench/testing';

function scoreOf(byProblem, { fields, ...options } = {}) {
  const { report } = madeUpRun([madeUpArm('m.lang.C0', byProblem, fields)], options);
  const [arm] = report.arms;
  return { ...arm, report, passAt: arm.pass_at_k.map(({ estimate }) => estimate?.point ?? null) };
}

const turns = (first, ...later) => ({
  verdict: verdict(first),
  repairs: later.map((name) => ({ verdict: verdict(name) })),
});
const SLOWLY = turns('parse_error', 'check_error', 'check_error', 'pass');

describe('a score', () => {
  it('is a mean over problems, with each k of the preregistration', () => {
    const score = scoreOf({
      a: ['pass', 'wrong_answer', 'parse_error'],
      b: ['cheated', 'no_code', 'check_error'],
    });
    expect(score.passAt).toEqual([expect.closeTo(1 / 6), 0.5]);
    expect(score.compile_rate.point).toBeCloseTo(0.5);
    expect(score.verdicts).toMatchObject({ pass: 1, cheated: 1, timeout: 0 });
    expect(score.report.run_complete).toBe(true);
  });

  it('leaves infrastructure errors out of the denominator, and is incomplete with too many', () => {
    const score = scoreOf({ a: ['pass', 'infra_error', 'infra_error'] });
    expect(score.passAt).toEqual([1, null]);
    expect(score.incomplete_reasons).toEqual([
      expect.stringContaining('2 of 3 samples were infrastructure errors'),
    ]);
    expect(score.report.run_complete).toBe(false);
  });

  it('counts a truncated reply as a miss, and is incomplete with too many', () => {
    const score = scoreOf({ a: ['pass', 'truncated', 'truncated'] });
    expect(score.passAt[0]).toBeCloseTo(1 / 3);
    expect(score.incomplete_reasons).toEqual([expect.stringContaining('truncated')]);
  });

  it('is null, not 0, where nothing was measured', () => {
    expect(scoreOf({ a: ['infra_error'] })).toMatchObject({
      passAt: [null, null],
      compile_rate: null,
      greedy: null,
      tokens_per_success: null,
      brier: null,
    });
  });

  it('keeps the greedy replies apart', () => {
    const greedy = madeUpArm('m.lang.C0', { a: ['pass'], b: ['pass'] }).samples;
    const score = scoreOf({ a: ['pass'], b: ['no_code'] }, { fields: { greedy } });
    expect([score.passAt[0], score.greedy.point]).toEqual([0.5, 1]);
  });

  it('counts a repair only from the turn that made it', () => {
    const samples = [turns('pass'), turns('parse_error', 'pass'), SLOWLY, turns('check_error')];
    const plan = preregistration({ feedback_turns: 3 });
    const { passAt, after_turns } = scoreOf({ a: samples }, { plan });
    expect(passAt[0]).toBe(0.25);
    expect(after_turns).toMatchObject([
      { turns: 1, estimate: { point: 0.5 } },
      { turns: 3, estimate: { point: 0.75 } },
    ]);
  });

  it('keeps a miss whose feedback turn was lost, and reports the last turn allowed', () => {
    const samples = [turns('pass'), turns('parse_error', 'infra_error')];
    const { after_turns } = scoreOf(
      { a: samples },
      { plan: preregistration({ feedback_turns: 2 }) },
    );
    expect(after_turns).toMatchObject([
      { turns: 1, estimate: { point: 0.5 } },
      { turns: 2, estimate: { point: 0.5 } },
    ]);
  });

  it('charges each success with the misses, and scores the chances that were stated', () => {
    const said = (name, confidence, cost_usd = 0.25) => ({
      verdict: verdict(name),
      confidence,
      reply: { input_tokens: 10, output_tokens: 20, cost_usd },
    });
    const samples = [said('pass', 0.5), said('pass', null), said('timeout', 1), 'infra_error'];
    expect(scoreOf({ a: samples })).toMatchObject({
      tokens_per_success: 45,
      cost_per_success_usd: 0.375,
      brier: { score: 0.625, samples: 2 },
    });
    expect(
      scoreOf({ a: [said('pass', 1, null), said('pass', 1)] }).cost_per_success_usd,
    ).toBeNull();
  });
});

describe('the anchors', () => {
  const verdicts = { anchor: ['pass'], other: ['no_code'] };
  const problem = (id) => ({ anchor: id === 'anchor' });
  const rowsOf = ({ report }) =>
    report.arms.map(({ tier, pass_at_k }) => [tier, pass_at_k[0].estimate.point]);

  it('are scored as T1 too', () => {
    const score = scoreOf(verdicts, { problem });
    expect(rowsOf(score)).toEqual([
      ['T1', 1],
      ['T3', 0.5],
    ]);
    expect(score.report).toMatchObject({ problems: 2, floor_problems: ['anchor'] });
  });

  it('give way to a corpus of that tier, even in an arm that has none of it', () => {
    const score = scoreOf(verdicts, { problem, problem_set_hash: { T1: 'mounted' } });
    expect(rowsOf(score)).toEqual([['T3', 0.5]]);
  });
});

describe('a report', () => {
  it('shows the lift of each condition over C0, unless an arm is incomplete', () => {
    const { lift } = madeUpRun([
      madeUpArm('m.lang.C3', { a: ['pass'], b: ['pass'] }, { spend_cap_hit: true }),
      madeUpArm('m.lang.C1', { a: ['pass'], b: ['no_code'] }),
      madeUpArm('m.lang.C0', { a: ['no_code'], b: ['no_code'] }),
      madeUpArm('m.other.C0', { a: ['pass'] }),
    ]).report;
    expect(lift).toHaveLength(1);
    expect(lift[0].conditions).toMatchObject([
      { condition: 'C0', over_c0: null },
      { condition: 'C1', context_characters: 100, over_c0: { point: 0.5 } },
      { condition: 'C3', pass_at_1: { point: 1 }, over_c0: null },
    ]);
  });

  it('counts one diagnostic wherever in a program it came, and each condition apart', () => {
    const refused = (detail) => ({ verdict: verdict('parse_error', detail) });
    const mended = { ...refused('line 9: no ";"'), repairs: [{ verdict: verdict('timeout') }] };
    const { diagnostics } = madeUpRun([
      madeUpArm('m.lang.C0', { a: [refused('rare'), refused('line 1: no ";"\nline 2: more')] }),
      madeUpArm('n.lang.C0', { a: ['pass'], b: [mended] }),
      madeUpArm('m.lang.C1', { a: [refused('no ";" (<candidate>, line 3)')] }),
    ]).report;
    expect(diagnostics).toMatchObject([
      {
        message: 'no ";"',
        samples: 2,
        share: 0.5,
        problems: 2,
        repaired: 1,
        example: { index: 1 },
      },
      { message: 'rare', condition: 'C0', repaired: null },
      { message: 'no ";"', condition: 'C1' },
    ]);
  });

  it('names the features whose problems fail most', () => {
    const verdicts = Object.fromEntries(
      [...'abcdefg'].map((id) => [id, [id <= 'c' ? 'check_error' : 'pass']]),
    );
    const problem = (id) => ({
      features: { lang: ['all', id <= 'c' ? 'hard' : 'easy', ...(id === 'a' ? ['rare'] : [])] },
    });
    expect(scoreOf(verdicts, { problem }).report.features).toMatchObject([
      { feature: 'hard', problems: 3, pass_at_1: 0, pass_at_1_without: 1 },
    ]);
  });
});
