import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { markdownReport, runSummary } from '@langbench/report';
import { filledWith, folderWith, langbench, MARKUP, reportedBench } from '@langbench/testing';
import { marked } from 'marked';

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

  it('fits a screen however many faults the compiler has, and lets no text style it', () => {
    const summary = runSummary(filledWith(run.report, 'a\x1b[31m\nb'));
    expect(summary).toContain('python accepts 28 conformance programs');
    expect(summary).not.toContain('\x1b');
    expect(summary.split('\n').length).toBeLessThan(25);
    expect(summary.split('\n').filter((line) => line.length > 100)).toEqual([]);
  });
});

describe('the Markdown', () => {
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
