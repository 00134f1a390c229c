import { readFileSync } from 'node:fs';
import { EvidenceProtocol } from '@langbench/records';
import {
  benchFiles,
  benchIn,
  preregistration,
  scalingProblem,
  scriptedProvider,
} from '@langbench/testing';
import { stringify } from 'yaml';

const NAMES = ['ash', 'birch', 'cedar', 'elm', 'fir', 'oak'];
const HIDDEN = [10, 20, 30];

/** A test script's bodies for "multiply n by 2". */
const ANSWERS = [
  'return 2 * n',
  'return 2 * n',
  'return 2 * n if n != 1 else 0',
  'return 2 * n if n != 20 else 0',
  'return 2',
  'return (2 * n',
];

async function observed(marginal, answers = ANSWERS) {
  const asked = new Map();
  const { baseUrl } = await scriptedProvider(({ messages }) => {
    const [declaration] = /def .*:/.exec(messages[0].content);
    asked.set(declaration, (asked.get(declaration) ?? -1) + 1);
    return { text: `\`\`\`python\n${declaration}\n    ${answers[asked.get(declaration)]}\n\`\`\`` };
  });
  const cases = HIDDEN.map((n) => ({ args: [n], returns: 2 * n }));
  const plan = preregistration({ n: answers.length, greedy: false, seed_checks: 0 });
  const bench = benchIn({
    ...benchFiles(baseUrl),
    ...Object.assign({}, ...NAMES.map((name) => scalingProblem(name, 2, { cases }))),
    'plan.yaml': stringify({ ...plan, marginal }),
  });
  const said = await bench.run({ last: 'marginal' });
  const read = (name) =>
    JSON.parse(readFileSync(bench.state(`stages/marginal/${name}.json`), 'utf8'));
  return { said, report: read('report'), splits: [read('design'), read('holdout')] };
}

const problemsIn = ({ candidates }) => [...new Set(candidates.map(({ id }) => id.split('/')[1]))];

describe("a campaign's observed evidence", () => {
  let evidence;
  beforeAll(async () => {
    evidence = await observed({ case_groups: [1, 2], probes_per_problem: 1 });
  });

  it('has each problem with enough cases in one split', () => {
    expect(evidence.splits.flatMap(problemsIn).toSorted()).toEqual(NAMES);
    expect(evidence.report).toMatchObject({
      evidence_class: 'observed',
      analysis: { candidate_verifier_ids: ['examples', 'hidden-1', 'hidden-2'] },
    });
  });

  it('holds what each check said of each distinct candidate, and of a mutant', () => {
    for (const { candidates, verifiers } of evidence.splits) {
      for (const problem of problemsIn({ candidates })) {
        const rows = candidates.filter(({ id }) => id.includes(`/${problem}/`));
        const outcomes = rows
          .filter(({ probe }) => !probe)
          .map(({ id, ground_truth }) => {
            const passed = verifiers.filter(({ verdicts }) => verdicts[id] === 'accept');
            return [ground_truth, ...passed.map((check) => check.id)].join(' ');
          });
        expect(outcomes.toSorted()).toEqual([
          'accept compiles examples hidden-1 hidden-2',
          'reject',
          'reject compiles examples',
          // The one case that it misses is in exactly one group.
          expect.stringMatching(/^reject compiles examples hidden-\d$/),
          'reject compiles hidden-1 hidden-2',
        ]);
        expect(rows.filter(({ probe }) => probe)).toMatchObject([{ probe_kind: 'mutant' }]);
      }
    }
  });

  it('says what each check costs and catches', () => {
    expect(evidence.said).toMatch(/^examples +1\.0 +6 of 18 +6 of 6 +-20\.0 \[/m);
  });

  it('is split alike whatever the models answer, and needs every current check to pass', async () => {
    const other = await observed(
      { case_groups: [3], current: ['compiles', 'examples'], probes_per_problem: 0 },
      ['return 2', 'return 2 * n', 'return 0'],
    );
    expect(other.splits.map(problemsIn)).toEqual(evidence.splits.map(problemsIn));
    expect(other.report.holdout_results[2].panel_error_delta).toBeCloseTo(1 / 3);
  });
});

it('runs each check by itself on a program that fails partway', async () => {
  const { splits } = await observed({ case_groups: [3], probes_per_problem: 0 }, [
    'return 2 * n',
    'return 2 * n',
    'return 2 * n + 0 // (n - 20)',
  ]);
  const [{ candidates, verifiers }] = splits;
  const { id } = candidates.find(({ ground_truth }) => ground_truth === 'reject');
  expect(verifiers.map(({ verdicts }) => verdicts[id])).toEqual(['accept', 'accept', 'reject']);
});

it('says what a campaign lacks when a split would be empty', async () => {
  await expect(observed({}, ['return 0', 'return 1', 'return 2'])).rejects.toThrow(
    /design split has 0 distinct candidates.*marginal.case_groups/,
  );
});

it.each([
  [{ current: ['lint'] }, 'must name some, and not all, of compiles, examples, hidden-1'],
  [{ current: ['compiles', 'examples'], case_groups: [] }, 'must name some, and not all'],
  [{ case_groups: [2, 2] }, 'lists a size twice'],
])('refuses the protocol %j', (protocol, message) => {
  expect(() => EvidenceProtocol.parse(protocol)).toThrow(message);
});
