import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@langbench/files';
import { markdownReport, runSummary } from '@langbench/report';
import { filledWith, folderWith, langbench, MARKUP, reportedBench } from '@langbench/testing';
import { marked } from 'marked';
import { z } from 'zod';

process.env.XDG_CONFIG_HOME = folderWith();

const read = (file) => readFileSync(file, 'utf8');

let bench, run;
beforeAll(async () => {
  bench = await reportedBench();
  run = await bench.published();
});

describe('the summary', () => {
  it('opens with what changed and what can be claimed, and gives each condition a column', () => {
    const summary = runSummary(run.report);
    expect(summary).toMatch(/^Changed .*first campaign.*\nClaims +1 of 1 .*\n +E2, scripted/);
    expect(summary).toMatch(/C0 pass@1 +C3 pass@1\nscripted +python +T3 +0\.0% \[.*\] +100\.0% \[/);
    expect(summary).toContain('We make the language.');
  });

  it("keeps the bench's order, whichever model scores more", () => {
    const [none, all] = run.report.arms;
    const named = (score, model) => ({ ...score, arm: { ...none.arm, model } });
    const arms = [named(none, 'mm'), named(all, 'zz'), named(none, 'aa')];
    const rows = runSummary({ ...run.report, arms }).match(/^\w\w(?= +python)/gm);
    expect(rows).toEqual(['mm', 'zz', 'aa']);
  });

  it('fits a screen however many faults the compiler has, and lets no text style it', () => {
    const summary = runSummary(filledWith(run.report, 'a\x1b[31m\nb'));
    expect(summary).toContain('python accepts 28 conformance programs');
    expect(summary).not.toContain('\x1b');
    expect(summary.split('\n').length).toBeLessThan(25);
    expect(summary.split('\n').filter((line) => line.length > 100)).toEqual([]);
  });

  it("lets no text give a command to a CI runner, which looks for one anywhere in a log's line", () => {
    const summary = runSummary(filledWith(run.report, '##[stop-commands]a ###vso[task.complete]'));
    expect(summary).toContain('stop-commands');
    expect(summary).not.toMatch(/##(vso)?\[/);
  });
});

describe('the Markdown', () => {
  it('has every metric of each arm, and a dash for what was not measured', () => {
    const { header, rows } = marked
      .lexer(read(bench.state('report.md')))
      .find((block) => block.header?.some(({ text }) => text === 'greedy'));
    const column = (name) =>
      rows.map((row) => row[header.findIndex(({ text }) => text === name)].text.split(' ')[0]);
    expect(
      ['condition', 'pass@1', 'greedy', 'after turn 1', 'compiles', 'tokens a success'].map(column),
    ).toEqual([
      ['C0', 'C3'],
      ['0.0%', '100.0%'],
      ['0.0%', '100.0%'],
      ['100.0%', '100.0%'],
      ['0.0%', '100.0%'],
      ['-', '18'],
    ]);
  });

  it('says what each estimand supports, and calls the language gap descriptive', () => {
    const estimands = run.report.estimands.map((one) => ({ ...one, reason: null }));
    const said = markdownReport({ ...run.report, estimands }).match(/^\*\*E\d.*\*\* .+/gm);
    expect(said).toHaveLength(6);
    expect(said[2]).toMatch(/^\*\*E3 \(descriptive\).*does not say which language suits/);
    expect(said[3]).toContain('it names no cause');
  });

  it('has each difference with its floor, says what was not computed, and quotes no reply', () => {
    const markdown = read(bench.state('report.md'));
    expect(markdown).toMatch(
      /\| E2 \| .* C3 − C0 \| T3 \| higher \| \+100\.0 \[.*\] \| \d+\.\d \|/,
    );
    expect(markdown).toMatch(/E5: .* It is not preregistered\./);
    expect(markdown).toContain('We make the language.');
    expect(markdown).not.toMatch(/Multiply n|window\.ran/);
  });

  it.each([
    MARKUP,
    '# a `b` _c_ ~~d~~ \\| &lt;',
    '1. ![a][b] https://a.test www.a.test a@a.test',
    '- > a',
  ])('has the same elements whether its text is plain or %j', (text) => {
    const tags = (words) =>
      marked.parse(markdownReport(filledWith(run.report, words))).match(/<\w+/g);
    expect(tags(text)).toEqual(tags('plain'));
  });

  it('stays under the 1 MiB that GitHub takes, and says what it leaves out', () => {
    const diagnostics = Array(50_000).fill(run.report.diagnostics[0]);
    const markdown = markdownReport({ ...run.report, diagnostics });
    expect(markdown.length).toBeLessThan(2 ** 20);
    expect(markdown).toContain('49,900 more rows');
  });
});

describe('langbench report', () => {
  it("makes the campaign's own files from its bundle, on a machine that knows no key", async () => {
    const cwd = folderWith();
    const { stdout, exitCode } = await langbench(['report', bench.bundles()[0], '--out', 'a b'], {
      cwd,
    });
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining(`a b/${run.run_id}.html`)]);
    for (const kind of ['html', 'md'])
      expect(read(join(cwd, 'a b', `${run.run_id}.${kind}`))).toBe(
        read(bench.state(`report.${kind}`)),
      );
  });

  it('refuses a bundle that was altered, and a file that is none', async () => {
    const altered = read(bench.bundles()[0]).replace('We make', 'We love');
    const cwd = folderWith({ 'altered.json': altered, 'other.json': '{}' });
    for (const [file, cause] of [
      ['altered.json', 'changed since it was signed'],
      ['other.json', 'is not a bundle'],
      ['absent.json', 'cannot be read'],
    ]) {
      const { stderr, failed } = await langbench(['report', file], { cwd });
      expect([failed, stderr]).toEqual([true, expect.stringMatching(`^${file}.*${cause}`)]);
    }
  });
});

describe('a campaign', () => {
  it.each([
    ['report', () => bench.state('stages/score/report.json'), { schema_version: 2 }],
    ['bundle', () => bench.bundles()[0], { format: 'langbench-bundle/2' }],
  ])('writes a %s that its published, versioned schema accepts', (name, file, newer) => {
    const published = JSON.parse(read(packageFile(`contracts/schemas/${name}.schema.json`)));
    const [schema, document] = [z.fromJSONSchema(published), JSON.parse(read(file()))];
    expect(schema.safeParse(document).error).toBeUndefined();
    for (const change of [newer, { winner: 'scripted' }])
      expect(schema.safeParse({ ...document, ...change }).success).toBe(false);
  });

  it('says where its reports are, and renders them again only if they are missing or stale', async () => {
    const page = bench.state('report.html');
    expect(run.said).toMatch(/report\.html\n.*report\.md/);
    const before = statSync(page).mtimeMs;
    await bench.run();
    expect(statSync(page).mtimeMs).toBe(before);

    rmSync(bench.state('report.md'));
    await bench.run();
    expect(read(bench.state('report.md'))).toContain('12 problems');

    rmSync(join(bench.folder, 'problems/times4'), { recursive: true });
    await bench.run();
    expect(read(bench.state('report.md'))).toContain('11 problems');
  });
});
