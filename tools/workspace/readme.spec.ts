import { cpSync, existsSync, readdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { replay } from '@langbench/campaign';
import { filesUnder, packageFile, readText, writeJsonLines } from '@langbench/files';
import { hasVox, HUMAN_EVAL, workspaceWith } from '@langbench/testing';
import { lexer, walkTokens } from 'marked';

const NOT_CLONED = new Set(['.git', '.nx', '.langbench', 'node_modules']);

function tokensIn(file, type) {
  const found = [];
  walkTokens(lexer(readText(file)), (token) => token.type === type && found.push(token));
  return found;
}

const COMMANDS = tokensIn(packageFile('README.md'), 'code')
  .filter(({ lang }) => lang === 'sh')
  .flatMap(({ text }) => text.split('\n'))
  .map((line) => line.replace(/\s+#.*/, ''));

describe("the README's commands", () => {
  const checkout = workspaceWith({});
  const results = new Map();
  const outputOf = (start) => results.get(COMMANDS.find((line) => line.startsWith(start))).output;

  beforeAll(async () => {
    const { root, sh } = checkout;
    const filter = (path) => path === packageFile() || !NOT_CLONED.has(basename(path));
    cpSync(packageFile(), root, { recursive: true, filter });
    const problems = HUMAN_EVAL.map((row) => JSON.stringify(row)).join('\n');
    writeFileSync(join(root, 'HumanEval.jsonl.gz'), gzipSync(problems));
    writeJsonLines(
      join(root, 'samples.jsonl'),
      HUMAN_EVAL.map(({ task_id }) => ({ task_id, completion: '    return 2 * n\n' })),
    );
    for (const line of COMMANDS) {
      // The whole suite would come to this test again.
      const narrowed = line.replace(/^npm test/, '$& -- multiplicity');
      results.set(line, await sh(narrowed.replace('/path/to/vox', '"${VOX_BIN:-}"')));
    }
  }, 900_000);

  it.each(COMMANDS)('succeed: %s', (line) => {
    expect(results.get(line)).toEqual(expect.objectContaining({ exitCode: 0 }));
  });

  it('validate every problem, and have a reply for every sample, in each installed language', () => {
    const [bundle] = filesUnder(join(checkout.root, 'fixtures/bench/.langbench/bundles'));
    const { public_key } = JSON.parse(readText(bundle)).signature;
    const { report, arms } = replay(bundle, [public_key]);
    expect(report.run_complete).toBe(true);
    expect(arms.length + report.not_run.length).toBe(10);
    expect(arms.some(({ arm }) => arm.language === 'vox')).toBe(hasVox);
    for (const { samples, syntax_drift } of arms) {
      const classes = samples.map(({ verdict }) => verdict.class);
      expect(classes).toHaveLength(200);
      expect(classes).toContain('pass');
      expect(classes).not.toContain('infra_error');
      expect(classes).not.toContain('cheated');
      expect(syntax_drift).not.toBe(true);
    }
  });

  it('do no work twice, run tests and score samples', () => {
    expect(results.get('VOX_BIN=/path/to/vox npm start').executed).toEqual(['identity', 'publish']);
    expect(outputOf('npm test')).toMatch(/Tests: +\d+ passed/);
    expect(outputOf('npx langbench evaluate')).toMatch(/pass@1.*\n50\.0%/);
  });
});

it('links every page of the manual from the README, and no link is broken', () => {
  const pages = readdirSync(packageFile('docs')).filter((name) => name.endsWith('.md'));
  const linksOf = (file) =>
    tokensIn(file, 'link')
      .filter(({ href }) => !href.startsWith('http'))
      .map(({ href }) => new URL(href, pathToFileURL(file)));
  const anchorsOf = (file) =>
    tokensIn(file, 'heading').map(
      ({ text }) =>
        `#${text
          .toLowerCase()
          .replaceAll(/[^\w -]/g, '')
          .replaceAll(' ', '-')}`,
    );
  const fromReadme = linksOf(packageFile('README.md'));
  expect(fromReadme.map(({ pathname }) => basename(pathname))).toEqual(
    expect.arrayContaining(pages),
  );
  const broken = [...fromReadme, ...pages.flatMap((page) => linksOf(packageFile('docs', page)))]
    .filter(
      (link) =>
        !existsSync(fileURLToPath(link)) ||
        (link.hash && !anchorsOf(fileURLToPath(link)).includes(link.hash)),
    )
    .map(String);
  expect(broken).toEqual([]);
});
