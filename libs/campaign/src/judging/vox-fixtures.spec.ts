import { basename, dirname } from 'node:path';
import { loadConformance, loadProblems } from '@langbench/corpus';
import { filesUnder, packageFile, readText } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { failedWhenRun } from '@langbench/records';
import { describeWithVox, readingsOf, withVerifier } from '@langbench/testing';

const { matcherFor } = languageOf({ name: 'vox' });
const everyProblem = loadProblems([packageFile('fixtures/problems')]);
const problems = everyProblem.filter(({ kind }) => kind === 'syntax');
const referenceOf = (problem) => problem.references.get('.vox').code;
const programs = loadConformance(packageFile('fixtures/conformance'), (fault) => {
  throw new Error(fault);
});

/** The details of the tasks that `failed` picks, by id. */
async function failures(language, tasks, failed) {
  const verdicts = await withVerifier(language, {}, (verifier, venue) =>
    verifier.verify(venue, tasks),
  );
  return Object.fromEntries(
    tasks.flatMap(({ id }, at) => (failed(verdicts[at]) ? [[id, verdicts[at].detail]] : [])),
  );
}

function conformanceTasks(name) {
  const { extension } = languageOf({ name });
  return programs
    .filter(({ sources }) => sources.has(extension))
    .map(({ id, sources, oracle }) => ({ id, oracle, code: sources.get(extension).code }));
}

describe('the syntax tier', () => {
  it('has 64 problems or more, two thirds of them held out', () => {
    expect(problems.length).toBeGreaterThanOrEqual(64);
    const heldOut = problems.filter(({ trainingEligible }) => !trainingEligible);
    expect(heldOut.length / problems.length).toBeGreaterThanOrEqual(2 / 3);
  });

  it("has patterns that no other problem's reference satisfies", () => {
    const matchers = problems.map((problem) => matcherFor(referenceOf(problem)));
    for (const { id, oracle } of problems) {
      const satisfying = problems.filter((_, at) => oracle.patterns.every(matchers[at]));
      expect(satisfying.map((one) => one.id)).toEqual([id]);
    }
  });
});

describeWithVox('on Vox', () => {
  it('each reference of the syntax tier passes with other spacing, comments and line endings', async () => {
    const tasks = problems.map(({ id, oracle, references }) => ({
      id,
      oracle,
      code: references
        .get('.vox')
        .code.replaceAll(/"[^"]*"|[(),:]/g, (text) => ` ${text} `)
        .replaceAll('\n', ' // fn {\r\n'),
    }));
    expect(await failures('vox', tasks, (verdict) => verdict.class !== 'pass')).toEqual({});
  });

  it('each example that compiles uses its feature, which some reference of that tier uses too', async () => {
    const files = filesUnder(packageFile('fixtures/features/vox'));
    const readings = await readingsOf('vox', [
      ...files.map(readText),
      ...problems.map(referenceOf),
    ]);
    const used = readings.splice(files.length).flatMap(({ features }) => features);
    expect(files).toHaveLength(133);
    expect(readings.filter(({ accepted }) => accepted).length).toBeGreaterThan(133 / 2);
    for (const [at, { accepted, features }] of readings.entries()) {
      const feature = `${basename(dirname(files[at]))}.${basename(files[at], '.vox')}`;
      if (!accepted) continue;
      expect(features).toContain(feature);
      expect(used).toContain(feature);
    }
  });

  it("the May compiler's faults include recursion and return inside for, and not inside while", async () => {
    const faults = Object.keys(await failures('vox', conformanceTasks('vox'), failedWhenRun));
    expect(faults).toEqual(expect.arrayContaining(['recursion', 'return-in-for']));
    expect(faults).not.toContain('return-in-while');
  });
});

describe("the conformance programs' known values", () => {
  it.each(['python', 'typescript', 'rust'])('are what %s gives', async (language) => {
    const wrong = await failures(
      language,
      conformanceTasks(language),
      (one) => one.class !== 'pass',
    );
    // That program is ill typed, and must be refused.
    expect(Object.keys(wrong)).toEqual(language === 'python' ? [] : ['element-type']);
  });
});
