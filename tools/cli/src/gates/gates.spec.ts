import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@langbench/files';
import {
  benchmarkDocuments,
  dataFile,
  describeWithData,
  folderWith,
  jsonFiles,
  langbench,
} from '@langbench/testing';

const read = (file) => readFileSync(file, 'utf8');

test('the report goes to standard output or --out, and the summary to standard error', async () => {
  const { folder: cwd } = jsonFiles(benchmarkDocuments());
  const command = ['gate-marginal-benchmark', 'config.json'];
  const printed = await langbench(command, { cwd });
  expect(printed.exitCode).toBe(0);
  expect(printed.stdout).toMatch(/^\{"schema": "marginal-evidence-benchmark-report-v0.1", .*\}$/);
  expect(printed.stderr).toMatch('No pick by effective votes');

  const saved = await langbench([...command, '--out', 'report.json', '--pretty'], { cwd });
  expect(saved).toMatchObject({ exitCode: 0, stdout: '', stderr: printed.stderr });
  expect(read(join(cwd, 'report.json'))).toMatch(/^\{\n {2}"schema"/);
  expect(JSON.parse(read(join(cwd, 'report.json')))).toEqual(JSON.parse(printed.stdout));
});

test('gate-marginal tries every other verifier, and gate-audit writes Markdown', async () => {
  const { folder: cwd } = jsonFiles(benchmarkDocuments());
  const run = async (line) => JSON.parse((await langbench(line.split(' '), { cwd })).stdout);
  const added = await run('gate-marginal design.json --current c --current a --bootstrap');
  expect(added.analysis).toMatchObject({
    candidate_verifier_ids: ['b', 'd'],
    bootstrap: { replicates: 2000, seed: 0, confidence_level: 0.95 },
  });
  const audited = await run(
    'gate-audit design.json --markdown a.md --bootstrap --bootstrap-seed -4',
  );
  expect(audited).toMatchObject({ schema: 'gate-audit-report-v0.2', uncertainty: { seed: -4 } });
  expect(read(join(cwd, 'a.md'))).toMatch('| verifiers | 4 |');
});

describe('the example benchmark', () => {
  const command = ['gate-marginal-benchmark', packageFile('examples/gate-audit/config.json')];

  test('is synthetic, and reports the five strategies under a versioned rule', async () => {
    const report = JSON.parse((await langbench(command)).stdout);
    expect(report).toMatchObject({
      evidence_class: 'synthetic',
      authority: 'diagnostic_only',
      selection_plan: { rule_version: 'marginal-selection-interval-dominance-v0.1' },
      provenance: { tool_version: '0.1.0' },
    });
    expect(report.holdout_results.map(({ strategy }) => strategy)).toEqual([
      'marginal_effective_votes',
      'random_eligible',
      'highest_standalone_accuracy',
      'different_family_first',
      'minimum_mean_pairwise_error_correlation',
    ]);
  });

  test('needs no process, thread or socket, and writes no file', async () => {
    const watch = `require('node:diagnostics_channel').subscribe('net.client.socket', () => process.exit(9));`;
    const flag = ['--permission', '--experimental-permission'].find((one) =>
      process.allowedNodeEnvironmentFlags.has(one),
    );
    const preload = join(folderWith({ 'watch.cjs': watch }), 'watch.cjs');
    const env = { NODE_OPTIONS: `${flag} --allow-fs-read=* --require ${preload}` };
    expect(await langbench(command, { env })).toMatchObject({ exitCode: 0 });
    const out = join(folderWith(), 'report.json');
    expect(await langbench([...command, '--out', out], { env })).toMatchObject({ failed: true });
  });
});

const BENCHMARK = 'gate-marginal-benchmark config.json';
const MARGINAL = 'gate-marginal design.json --current a';

test.each([
  [`${BENCHMARK} --out config.json`, 'would replace the config'],
  [`${BENCHMARK} --out ./design.json`, 'would replace the design matrix'],
  [`${BENCHMARK} --out link`, '--out link: would replace the holdout matrix'],
  [`${BENCHMARK} --out new/report.json`, 'its folder does not exist'],
  [`${BENCHMARK} --out .`, '--out .: is a folder'],
  [`${MARGINAL} --out design.json`, 'would replace the matrix'],
  [`${MARGINAL} --current a`, 'repeats an id: "a"'],
  [`${MARGINAL} --candidate a`, 'already current: "a"'],
  [`${MARGINAL} --candidate e`, 'design.json: has no verifier "e"'],
  [`${MARGINAL} --current b --current c --current d`, 'needs at least one verifier'],
  [`${MARGINAL} --bootstrap-seed 1`, 'add --bootstrap'],
  [`${MARGINAL} --bootstrap --bootstrap-seed 1.5`, 'Expected an integer'],
  [`${MARGINAL} --bootstrap --bootstrap-replicates 99`, 'must be from 100'],
  ['gate-marginal design.json', "required option '--current"],
  ['gate-audit link --markdown holdout.json', '--markdown holdout.json: would replace the matrix'],
  ['gate-audit design.json --out a --markdown a', 'would replace the file of --out'],
  ['gate-audit lost.json', 'lost.json: cannot be read'],
])('%s exits with 2, and writes nothing', async (line, message) => {
  const { folder: cwd } = jsonFiles(benchmarkDocuments());
  symlinkSync('holdout.json', join(cwd, 'link'));
  const contents = () => readdirSync(cwd).map((name) => [name, read(join(cwd, name))]);
  const before = contents();
  const { exitCode, stdout, stderr } = await langbench(line.split(' '), { cwd });
  expect({ exitCode, stdout }).toEqual({ exitCode: 2, stdout: '' });
  expect(stderr).toMatch(/^error: /);
  expect(stderr).toMatch(message);
  expect(contents()).toEqual(before);
});

describeWithData("IDKMesh's own reports", () => {
  /** Floats within 1e-9, as many warnings in our own words, and all else exactly. */
  function tolerant(key, value) {
    if (key === 'warnings') return value.map(() => expect.any(String));
    return typeof value === 'number' ? expect.closeTo(value, 9) : value;
  }
  /** Holds the order of keys, and whether each number is an integer or a float. */
  const layout = (text) =>
    text.replaceAll(/"warnings": \[[^\]]*\]/g, '').replaceAll(/-?\d+[.e][\de+-]+/g, 'float');

  async function expectReport(cwd, args, file) {
    const { stdout } = await langbench([...args, '--pretty'], { cwd });
    const expected = read(join(cwd, file)).trimEnd();
    expect(JSON.parse(stdout)).toEqual(JSON.parse(expected, tolerant));
    expect(layout(stdout)).toBe(layout(expected));
  }

  test.each([
    ['gate-audit', 'gate-audit-report'],
    ['gate-audit --bootstrap', 'gate-audit-report-v0.2'],
    [
      'gate-marginal --current reviewer-a --current reviewer-b --candidate reviewer-d',
      'marginal-evidence-report',
    ],
  ])('%s reproduces the example', (line, name) => {
    const args = [...line.split(' '), 'panel-votes.example.json'];
    return expectReport(dataFile('marginal/examples'), args, `${name}.example.json`);
  });

  test.each([
    '00-upstream-example',
    '01-marginal-resolves',
    '02-censored-probes-quorum',
    '03-400x12',
  ])('the benchmark and design analysis of %s are reproduced', async (name) => {
    const cwd = dataFile(`marginal/golden/${name}`);
    await expectReport(cwd, ['gate-marginal-benchmark', 'config.json'], 'report.json');
    const config = JSON.parse(read(join(cwd, 'config.json')));
    const flags = [
      ...config.current_verifier_ids.map((id) => `--current=${id}`),
      ...config.candidate_verifier_ids.map((id) => `--candidate=${id}`),
      ...Object.entries(config.bootstrap).map(
        ([key, value]) => `--bootstrap-${key.replace('_', '-')}=${value}`,
      ),
    ];
    const args = ['gate-marginal', config.design_matrix, '--bootstrap', ...flags];
    await expectReport(cwd, args, 'design-analysis.json');
  });
});
