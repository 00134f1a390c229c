import { packageFile, readText } from '@langbench/files';
import {
  benchFiles,
  benchIn,
  describeWithVox,
  folderWith,
  scriptedProvider,
} from '@langbench/testing';
import { stringify } from 'yaml';
import { replay } from '..';

process.env.XDG_CONFIG_HOME = folderWith();

const copied = (...paths) =>
  Object.fromEntries(paths.map((path) => [path, readText(packageFile('fixtures', path))]));
const program = (id) => [`conformance/${id}/conformance.yaml`, `conformance/${id}/program.vox`];

const sumTo = (...lines) => `fn sum_to(n: int) to int {\n${lines.join('\n')}\n}\n`;
const MATCHING = sumTo('return match n { _ => n * (n + 1) / 2 }');
const RECURSIVE = sumTo('return match n {', '0 => 0', '_ => n + sum_to(n - 1)', '}');
const RECURSIVE_AND_PLAIN = sumTo('if n == 0 { return 0 }', 'return n + sum_to(n - 1)');

const problem = (fields) =>
  stringify({
    tier: 'T2',
    language: 'vox',
    topic: 'control-flow',
    difficulty: 'easy',
    added_at: '2027-01-04',
    training_eligible: true,
    features: ['expression.Match'],
    structure: ['fn sum_to ... { match n; }'],
    signature: 'sum_to(n: int) -> int',
    statement: 'Add the numbers up to n, with a match.',
    cases: [{ args: [4], returns: 10 }],
    ...fields,
  });

async function syntaxBench() {
  const answers = [MATCHING, RECURSIVE, RECURSIVE_AND_PLAIN];
  const { baseUrl } = await scriptedProvider(() => ({ text: `\`\`\`vox\n${answers.pop()}\`\`\`` }));
  return benchIn({
    ...benchFiles(baseUrl, {
      problems: 'syntax',
      languages: ['vox'],
      features: 'features',
      conformance: 'conformance',
    }),
    'syntax/sum-to/problem.yaml': problem(),
    'syntax/sum-to/reference.vox': MATCHING,
    'syntax/sum-to/negative.vox': MATCHING.replace('=>', ':'),
    ...copied(
      ...['Match', 'Lambda', 'JsxFragment'].map((name) => `features/vox/expression/${name}.vox`),
      ...['recursion', 'return-in-for', 'return-in-while', 'last-character'].flatMap(program),
    ),
  });
}

describeWithVox('a campaign on the syntax tier', () => {
  it("scores whole files, and reports coverage and the compiler's faults in a bundle that replays", async () => {
    const bench = await syntaxBench();
    const said = await bench.run();
    const { report, conformance, languages } = replay(bench.bundles()[0], []);

    expect(report.arms).toMatchObject([
      { tier: 'T2', verdicts: { pass: 1, runtime_error: 1, wrong_answer: 1 } },
    ]);
    expect(report.coverage).toEqual([
      {
        language: 'vox',
        category: 'expression',
        covered: ['Match'],
        uncovered: ['Lambda'],
        lacking: ['JsxFragment'],
      },
    ]);
    // The recursive answer without a match was never run, so the compiler did not fail it.
    expect(report.compiler_faults.map((one) => [one.program, one.failed_samples])).toEqual([
      ['recursion', 1],
      ['return-in-for', 0],
      ['last-character', null],
    ]);
    expect(conformance.at(-1)).toMatchObject({
      program: 'return-in-while',
      verdict: { class: 'pass' },
    });
    expect(languages[0].probes.map(({ path, accepted }) => [path, accepted])).toEqual(
      expect.arrayContaining([
        ['syntax/sum-to/negative.vox', false],
        ['features/vox/expression/Lambda.vox', true],
      ]),
    );
    expect(said).toContain('expression 1/2 (50%)');
    expect(said).toMatch(/use\s+recursion\s+\(1\)/);
    expect(readText(bench.state('report.md'))).toContain('| JsxFragment |');
  });

  it('stops on a negative fixture that compiles, a reference out of form, and a faulty conformance file', async () => {
    const bench = await syntaxBench();
    const [recursion, returns] = ['recursion', 'return-in-for'].map((id) => program(id)[0]);
    bench.edit({
      'syntax/sum-to/negative.vox': MATCHING,
      'syntax/sum-to/reference.vox': sumTo('return n * (n + 1) / 2'),
      [recursion]: copied(recursion)[recursion].replace('fn $f', 'def $f'),
      [returns]: copied(returns)[returns].replace('returns: 4', "returns: '4'"),
    });
    const { message } = await bench.run().catch((error) => error);
    expect(message.split('\n')).toEqual([
      expect.stringMatching(
        /reference.vox: wrong_answer: compiles, and lacks expression.Match, `fn/,
      ),
      expect.stringMatching(/negative.vox: Vox accepts this negative fixture/),
      expect.stringMatching(/return-in-for\/conformance.yaml:5: cases.0: the result must be int/),
      expect.stringMatching(/recursion\/conformance.yaml:9: no pattern matches program.vox/),
      expect.stringContaining('reference_migration_required'),
    ]);
  });

  it('names the line of a pattern that cannot be read, beside the other faults', async () => {
    const bench = await syntaxBench();
    bench.edit({
      'syntax/sum-to/problem.yaml': problem({ structure: ['{ match;'], training_eligible: false }),
    });
    await expect(bench.run({ last: 'validate-refs', problem: 'sum-to' })).rejects.toThrow(
      /must say[^]*problem.yaml:\d+: the pattern `\{ match;` has a bracket[^]*corpus_integrity_failed/,
    );
  });

  it('keeps a problem the same when its patterns migrate, and changes the hash of its tier', async () => {
    const bench = await syntaxBench();
    const validated = async () => {
      await bench.run({ last: 'validate-refs', problem: 'sum-to' });
      return JSON.parse(readText(bench.state('stages/validate-refs/problems.json')));
    };
    const before = await validated();
    bench.edit({ 'syntax/sum-to/problem.yaml': problem({ structure: ['{ match; }'] }) });
    const after = await validated();
    expect(after.problems).toEqual(before.problems);
    expect(after.problem_set_hash.T2).not.toBe(before.problem_set_hash.T2);
  });
});
