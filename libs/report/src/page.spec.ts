import { join } from 'node:path';
import { packageFile, readText, writeText } from '@langbench/files';
import { Report } from '@langbench/records';
import {
  describeWithChromium,
  filledWith,
  folderWith,
  MARKUP,
  pageAt,
  reportedBench,
} from '@langbench/testing';
import { htmlReport } from './html';

process.env.XDG_CONFIG_HOME = folderWith();

function fileOf(run) {
  const built = (name) => readText(packageFile('dist/page', name));
  const file = join(folderWith(), 'report.html');
  writeText(file, htmlReport(run, 'a key', { script: built('main.js'), style: built('page.css') }));
  return file;
}

const shownAs = (page, name) =>
  page.getByRole('region', { name, exact: true }).first().textContent();
const status = (page, text) => page.getByRole('status').filter({ hasText: text }).waitFor();
const heading = (page, name) => page.locator('article').getByRole('heading', { name }).waitFor();

describeWithChromium('the page', () => {
  let bench, run, file, filled;
  beforeAll(async () => {
    bench = await reportedBench();
    run = await bench.published();
    file = bench.state('report.html');
    filled = fileOf({ ...run, report: Report.parse(filledWith(run.report, MARKUP)) });
  });

  it('opens with what changed and what can be claimed, and asks for nothing', async () => {
    const { page, troubles } = await pageAt(file);
    await status(page, '144 samples');
    expect((await page.locator('h2').allTextContents()).slice(0, 3)).toEqual([
      'What changed',
      'What can be claimed',
      'Comparisons',
    ]);
    expect(await page.locator('header').textContent()).toMatch(
      /first campaign.*1 of 1 .* resolved.*C3 − C0: 100.0% against 0.0%/,
    );
    expect(await page.locator('#scores thead').first().textContent()).toMatch(/C0.*C3/);
    expect(await page.locator('#record').textContent()).toContain('We make the language.');
    expect(troubles).toEqual([]);
  });

  it('shades the floor, so that only a resolved difference lies outside it', async () => {
    const { page } = await pageAt(filled);
    const inside = async (row) => {
      const plot = page.locator('.row svg').nth(row);
      const [floor, point] = [
        await plot.locator('rect').boundingBox(),
        await plot.locator('circle').boundingBox(),
      ];
      return point.x > floor.x && point.x < floor.x + floor.width;
    };
    expect(await Promise.all([0, 1, 2, 3].map(inside))).toEqual([false, false, true, true]);
  });

  it('leads from a bar to the very prompt that was sent, the reply and the verdict', async () => {
    const { page } = await pageAt(file);
    await page.locator('.stack .pass').click();
    await status(page, '60 samples');
    await page.getByRole('searchbox').fill(' TIMES7');
    await heading(page, /times7.*C3/);
    await page.getByText(/characters of context/).click();
    const sent = bench.requests.map(({ body }) => body.messages[0].content);
    expect(sent).toContain(`${await shownAs(page, 'Context')}\n\n${await shownAs(page, 'Prompt')}`);
    expect(await shownAs(page, 'Reply')).toContain('return 7 * n');

    const again = await pageAt(file, { hash: new URL(page.url()).hash });
    await heading(again.page, /times7.*C3/);
  });

  it('leads from a diagnostic to an example and its feedback turns, and back', async () => {
    const { page } = await pageAt(file);
    await page.getByRole('link', { name: 'What hurts' }).click();
    await page.locator('.tally a').click();
    await heading(page, 'Feedback turn 1');
    expect(await shownAs(page, 'Verdict')).toContain(run.report.diagnostics[0].message);
    expect(await page.locator('article .badge').allTextContents()).toEqual(['parse_error', 'pass']);
    await page.goBack();
    expect(page.url()).toMatch(/#hurts$/);
  });

  it('shows the share of features that the references use', async () => {
    const { page } = await pageAt(filled);
    expect(await page.locator('#hurts').textContent()).toMatch(/Feature coverage.*1\/2 \(50%\)/);
  });

  it('keeps markup as text, in a reply and everywhere else', async () => {
    const { page, troubles } = await pageAt(filled);
    expect(await shownAs(page, 'Reply')).toContain(MARKUP);
    expect(await page.locator('.tally').first().textContent()).toContain(MARKUP);
    expect(await page.locator('img, #page script').count()).toBe(0);
    expect([await page.evaluate('window.ran'), troubles]).toEqual([undefined, []]);
  });

  it('gives the summary as text where scripts are off', async () => {
    const { page } = await pageAt(filled, { javaScriptEnabled: false });
    expect(await page.locator('pre').textContent()).toMatch(/<img src[^]*We make the language/);
    expect(await page.locator('img').count()).toBe(0);
  });

  it('can be read by keyboard alone', async () => {
    const { page } = await pageAt(file);
    await status(page, '144 samples');
    async function tabTo(selector) {
      for (let stops = 0; stops < 60; stops++) {
        await page.keyboard.press('Tab');
        if (await page.locator(`${selector}:focus-visible`).count()) return;
      }
      throw new Error(`Tab never reached ${selector}`);
    }
    await tabTo('.row summary');
    await page.keyboard.press('Enter');
    await page.getByText(/unadjusted/).waitFor();
    await tabTo('.score > a');
    await page.keyboard.press('Enter');
    await status(page, '1–10 of 60 samples');
    await tabTo('[role=listbox]');
    for (const key of ['PageDown', 'ArrowDown', 'ArrowDown', 'ArrowUp'])
      await page.keyboard.press(key);
    await status(page, '11–20 of 60 samples');
    await heading(page, /C0 · 1$/);
    await tabTo('[aria-label=Reply]');
  });

  it.each([
    ['light', 360],
    ['dark', 360],
    ['light', 1440],
    ['dark', 1440],
  ])('is %s when asked, and fits %i pixels', async (colorScheme, width) => {
    const { page } = await pageAt(filled, { colorScheme, viewport: { width, height: 800 } });
    await shownAs(page, 'Reply');
    const seen = await page.evaluate(() => {
      const red = (colour) => Number(/\d+/.exec(colour));
      const { color, backgroundColor } = getComputedStyle(document.body);
      return {
        scheme: red(color) > red(backgroundColor) ? 'dark' : 'light',
        width: document.documentElement.scrollWidth,
        blank: document.querySelectorAll('.chart:empty').length,
      };
    });
    expect(seen).toEqual({ scheme: colorScheme, width, blank: 0 });
  });

  it('finds any of 100,000 samples, and never holds more than a page of them', async () => {
    const problems = Array.from({ length: 500 }, (_, at) => `p${at}`);
    const arms = run.arms.map(({ samples: [sample], ...arm }) => ({
      ...arm,
      greedy: [],
      prompts: { ...arm.prompts, tasks: Object.fromEntries(problems.map((id) => [id, id])) },
      samples: problems.flatMap((problem) =>
        Array.from({ length: 100 }, (_, index) => {
          const text = `${arm.arm.condition} ${problem} ${index}.`;
          const verdict = { ...sample.verdict, detail: text };
          return {
            ...sample,
            problem,
            index,
            reply: { ...sample.reply, text },
            verdict,
            repairs: [],
          };
        }),
      ),
    }));
    const { page, troubles } = await pageAt(fileOf({ ...run, arms }));
    await status(page, '1–10 of 100,000 samples');
    expect(await page.locator('#page *').count()).toBeLessThan(1000);
    await page.getByRole('searchbox').fill('C3 p499 99.');
    await heading(page, /p499.*C3 · 99/);
    expect([await shownAs(page, 'Reply'), troubles]).toEqual(['C3 p499 99.', []]);
  });
});
