import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { packageFile } from '@langbench/files';
import { InputError } from '@langbench/records';
import { benchmarkDocuments, jsonFiles, matrixOf } from '@langbench/testing';
import { z } from 'zod';
import { benchmark } from './benchmark';
import { readConfig } from './config';
import { readMatrix } from './matrix';
import { BenchmarkReport, reportText } from './reports';

function expectRefusal(config, message) {
  const attempt = () => benchmark(readConfig(config));
  expect(attempt).toThrow(InputError);
  expect(attempt).toThrow(message);
}

/** The small benchmark's files, with the value at a dotted path replaced. */
function filesWith(path, value) {
  const [documents, keys] = [benchmarkDocuments(), path.split('.')];
  keys.slice(0, -1).reduce((parent, key) => parent[key], documents)[keys.at(-1)] = value;
  return jsonFiles(documents);
}

const { design, config } = benchmarkDocuments();
const text = JSON.stringify;
const crowd = Array.from({ length: 501 }, (_, at) => ({ id: `v${at}`, verdicts: {} }));

test.each([
  ['design', '', /design.json:1:1: is not JSON: value expected at the end/],
  ['design', '{\n"quorum": NaN}', /design.json:2:11: is not JSON: invalid symbol at "NaN"/],
  ['design', '{"quorum": Infinity}', /is not JSON: invalid symbol at "Infinity"/],
  ['design', '{"note": 1e999}', /1e999 is too large for a number/],
  ['design', '{"a": 1,}', /is not JSON: property name expected/],
  ['design', '{} // note', /is not JSON: invalid comment/],
  ['design', '{"a": {"b": 1,\n"b": 1}}', /design.json:2:1: the key "b" is repeated/],
  ['design', '['.repeat(101), /nested more than 100 deep/],
  ['design', [], /design.json:1: .*expected object/],
  ['design.gate_id', '', /design.json:2: gate_id: must not be empty/],
  ['design.evidence_class', undefined, /evidence_class: .*"synthetic"\|"observed"/],
  ['design.evidence_class', 'real', /evidence_class: .*"synthetic"\|"observed"/],
  ['design.quorum', 1, /quorum: .*<1/],
  ['design.quorum', -0.1, /quorum: .*>=0/],
  ['design.quorum', null, /quorum: .*expected number/],
  ['design.quorum', false, /quorum: .*expected number/],
  ['design.candidates', undefined, /candidates: is missing/],
  ['design.candidates', [], /candidates: needs at least two rows/],
  ['design', matrixOf('d', '+pp', { a: '...' }), /at least two rows that are not probes/],
  ['design.candidates.1', 'd1', /candidates.1: .*expected object/],
  ['design.candidates.1.id', '', /candidates.1.id: must not be empty/],
  ['design.candidates.1.id', 'd0', /candidates: repeats an id: "d0"/],
  ['design.candidates.1.ground_truth', 'good', /ground_truth: .*"accept"\|"reject"/],
  ['design.candidates.1.probe', 'yes', /probe: .*expected boolean/],
  ['design.candidates.1.probe', true, /must be "reject", since a probe is known to be bad/],
  ['design.candidates.1.probe_kind', 'mutant', /probe_kind: is only for probes/],
  ['design.candidates.13.probe_kind', '', /probe_kind: must not be empty/],
  ['design.verifiers', [], /verifiers: needs at least one verifier/],
  ['design.verifiers', crowd, /verifiers: may hold at most 500/],
  ['design.verifiers.1.id', '', /verifiers.1.id: must not be empty/],
  ['design.verifiers.1.id', 'a', /verifiers: repeats an id: "a"/],
  ['design.verifiers.1.verdicts', [], /verdicts: must be an object/],
  ['design.verifiers.1.verdicts.d13', undefined, /has no verdict on these rows: "d13"/],
  ['design.verifiers.1.verdicts.e', 'accept', /names rows that are not in candidates: "e"/],
  ['holdout.verifiers.1.verdicts.h2', 'abstain', /holdout.json:\d+: .*h2: .*"accept"\|"reject"/],

  ...Object.keys(config).map((key) => [`config.${key}`, undefined, `config.json:1: ${key}: `]),
  ['config', text(config).replace('{', '{"random_seed":7,'), /the key "random_seed" is repeated/],
  ['config.winner', 'c', /Unrecognized key: "winner"/],
  ['config.schema', 'v2', /schema: .*marginal-evidence-benchmark-config-v0.1/],
  ['config.benchmark_id', '', /benchmark_id: must not be empty/],
  ['config.current_verifier_ids', [], /current_verifier_ids: needs at least one/],
  ['config.candidate_verifier_ids', [], /candidate_verifier_ids: needs at least one/],
  ['config.candidate_verifier_ids.2', 'c', /candidate_verifier_ids: repeats an id: "c"/],
  ['config.candidate_verifier_ids.2', 'a', /already current: "a"/],
  ['config.verifier_families.c', undefined, /gives no family to these verifiers: "c"/],
  ['config.verifier_families.e', 'one', /neither current nor candidates: "e"/],
  ['config.verifier_families.c', '', /verifier_families.c: must not be empty/],
  ['config.random_seed', true, /random_seed: must be an integer/],
  ['config', text(config).replace(':7', ':7.0'), /random_seed: must be an integer/],
  ['config', text(config).replace(':100', ':1e3'), /replicates: must be an integer/],
  ['config.bootstrap.replicates', 99, /replicates: must be from 100 to 100000/],
  [
    'design.verifiers',
    Array.from({ length: 501 }, () => ({ id: 'a', verdicts: {} })),
    /at most 500/,
  ],
  ['config.bootstrap.replicates', 100_001, /replicates: must be from 100 to 100000/],
  ['config.bootstrap.seed', undefined, /bootstrap.seed: is missing/],
  ['config.bootstrap.confidence_level', 1, /confidence_level: must be a number between 0 and 1/],
  ['config.bootstrap.method', 'bca', /Unrecognized key: "method"/],
  ['config.design_matrix', packageFile('nx.json'), /must be relative to the config's folder/],
  ['config.design_matrix', 'lost.json', /design_matrix: "lost.json" cannot be read: no such file/],
  ['config.design_matrix', './holdout.json', /are the same file/],

  ['holdout.gate_id', 'other', /holdout.json: gate_id is "other", but "gate" in .*design.json/],
  ['holdout.evidence_class', 'observed', /evidence_class is "observed", but "synthetic"/],
  ['holdout.quorum', 0, /quorum is 0, but 0.5/],
  ['design.verifiers.0.id', 'e', /design.json: has no verifier "a"/],
  ['holdout.verifiers.3.id', 'e', /holdout.json: has no verifier "d"/],
  ['holdout', design, /shares rows with .*design.json: "d0", .* and 9 more/],
  [
    'holdout',
    text(benchmarkDocuments().holdout).replaceAll('"h0"', '"d13"'),
    /shares rows with .*design.json: "d13";/,
  ],
])('refusal %#: %s', (path, value, message) => {
  expectRefusal(filesWith(path, value).config, message);
});

test('a file that is not UTF-8, or is too long, is refused', () => {
  const files = jsonFiles(benchmarkDocuments());
  writeFileSync(files.design, Buffer.from([0x22, 0xff, 0x22]));
  expectRefusal(files.config, /design.json: cannot be read: .*utf-8/);
  writeFileSync(files.design, Buffer.alloc(2 ** 26 + 1, ' '));
  expectRefusal(files.config, /design.json: cannot be read: it is over 64 MB/);
});

test('a flood of faults is cut short', () => {
  const shouting = text(design).replaceAll(/accept|reject/g, (word) => word.toUpperCase());
  expectRefusal(filesWith('design', shouting).config, /^(.*\n){20}and 50 more faults$/);
});

describe("a matrix's path", () => {
  const outside = jsonFiles({ design });

  test('may not climb out of the folder', () => {
    const path = `../${basename(outside.folder)}/design.json`;
    expectRefusal(filesWith('config.design_matrix', path).config, /leads outside the config's/);
  });

  test.each([
    ['link', outside.design, /design_matrix: "link" leads outside/],
    ['link/design.json', outside.folder, /leads outside/],
    ['link', 'holdout.json', /are the same file/],
  ])('is judged by where %s leads', (path, target, message) => {
    const files = filesWith('config.design_matrix', path);
    symlinkSync(target, join(files.folder, 'link'));
    expectRefusal(files.config, message);
  });

  test("starts from the config's real folder, and may follow links within it", () => {
    const files = filesWith('config.design_matrix', '..data/link');
    mkdirSync(join(files.folder, '..data'));
    symlinkSync(files.design, join(files.folder, '..data/link'));
    symlinkSync(files.config, join(outside.folder, 'linked.json'));
    const { report } = benchmark(readConfig(join(outside.folder, 'linked.json')));
    expect(report.splits.design.matrix).toBe('..data/link');
  });
});

test('a BOM, CRLF, blank lines and the order of keys leave a digest alone', () => {
  const reversed = Object.fromEntries(Object.entries(design).toReversed());
  const saved = `\ufeff${text(reversed, null, '\t').replaceAll('\n', '\r\n\r\n')}`;
  const files = jsonFiles({ design, saved });
  expect(readMatrix(files.saved).digest).toBe(readMatrix(files.design).digest);
});

test('any text may be an id', () => {
  const renamed = (one) => text(one).replaceAll(/"(c|d0)"/g, '"__proto__"');
  const files = jsonFiles(
    Object.fromEntries(Object.entries(benchmarkDocuments()).map(([k, one]) => [k, renamed(one)])),
  );
  const written = reportText(BenchmarkReport, benchmark(readConfig(files.config)).report);
  expect(written).toContain('"__proto__": "one"');
  expect(written).toContain('"selected_verifier_id": "__proto__"');
});

test('the published JSON Schemas accept the documents, and no winner', () => {
  function accepts(name, document) {
    const schema = readFileSync(packageFile(`contracts/schemas/${name}.schema.json`), 'utf8');
    return z.fromJSONSchema(JSON.parse(schema)).safeParse(document).success;
  }
  const result = benchmark(readConfig(jsonFiles(benchmarkDocuments()).config));
  const report = JSON.parse(reportText(BenchmarkReport, result.report));
  expect(accepts('verdict-matrix', { ...design, quorum: 0, note: 'kept' })).toBe(true);
  expect(
    accepts('verdict-matrix', { ...design, verifiers: [{ id: 'a', verdicts: { d0: 1 } }] }),
  ).toBe(false);
  expect(accepts('marginal-evidence-benchmark-config', config)).toBe(true);
  expect(accepts('marginal-evidence-benchmark-config', { ...config, random_seed: 0.5 })).toBe(
    false,
  );
  expect(accepts('marginal-evidence-benchmark-report', report)).toBe(true);
  expect(accepts('marginal-evidence-benchmark-report', { ...report, winner: 'c' })).toBe(false);
});
