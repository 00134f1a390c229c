import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { packageFile } from '@langbench/files';
import { findToolchain } from '@langbench/languages';
import { blake3, sha256 } from '@langbench/records';
import { benchFiles, benchIn, describeWithVox, folderWith, humanEvalVox } from '@langbench/testing';
import { parse } from 'yaml';
import { loadBench } from '../bench';
import { outputs } from '../outputs';

process.env.XDG_CONFIG_HOME = folderWith();

async function fingerprintOf(files, fields) {
  const bench = benchIn({
    ...benchFiles('http://127.0.0.1:1', { probes: ['probes'], ...fields }),
    ...files,
  });
  await bench.run({ last: 'fingerprint' });
  const [fingerprint] = outputs.fingerprints.read(loadBench(`${bench.folder}/bench.yaml`));
  const digestOf = (name) => fingerprint.probes.find(({ path }) => path.includes(name)).digest;
  return { ...fingerprint, digestOf };
}

describe('a syntax fingerprint', () => {
  const files = {
    'problems/double/reference.ts': 'const double = (n: number) => 2 * n;',
    'probes/bracket.ts': 'let a = [1;',
    'probes/parenthesis.ts': '\n\nlet other = (1;',
    'probes/operand.ts': 'let a = ;',
    'probes/both.ts': 'let a = ;\nlet b = (1;',
    'probes/reversed.ts': 'let b = (1;\nlet a = ;',
  };
  let fingerprint;
  beforeAll(async () => {
    fingerprint = await fingerprintOf(files, { languages: ['typescript'] });
  });

  it('is BLAKE3 of how each reference and probe is read, in order of path', () => {
    const readings = [
      ...['both', 'bracket', 'operand', 'parenthesis', 'reversed'].map((name) => [
        `probes/${name}.ts`,
        false,
      ]),
      ['problems/double/reference.ts', true],
    ].map(([path, accepted]) => [path, sha256(files[path]), accepted, fingerprint.digestOf(path)]);
    expect(fingerprint.syntax_fingerprint).toBe(blake3(JSON.stringify(readings)));
  });

  it('tells apart two syntaxes that spell the same tree in two ways', async () => {
    const perl = parse(readFileSync(packageFile('fixtures/languages/perl.yaml'), 'utf8'));
    const spelt = (word) => {
      const dump = ['perl', '-pe', `s/${word}/RETURNS/`, '{{file}}'];
      const languages = [{ ...perl, commands: { ...perl.commands, check: ['true'], dump } }];
      return fingerprintOf({ 'probes/one.pl': `f() ${word} int` }, { languages });
    };
    const [before, after] = [await spelt('to'), await spelt('->')];
    expect(after.digestOf('one')).toBe(before.digestOf('one'));
    expect(after.syntax_fingerprint).not.toBe(before.syntax_fingerprint);
  });

  it("takes a rejected probe's codes, and not their wording, place or order", () => {
    const { digestOf } = fingerprint;
    expect(digestOf('parenthesis')).toBe(digestOf('bracket'));
    expect(digestOf('reversed')).toBe(digestOf('both'));
    expect(new Set(['bracket', 'operand', 'both'].map(digestOf)).size).toBe(3);
  });
});

describeWithVox("Vox's fingerprint", () => {
  let fingerprint;
  beforeAll(async () => {
    const files = {
      ...humanEvalVox(),
      'probes/text.vox': 'fn one() to int {\n    return "1"\n}\n',
      'probes/truth.vox': '\n\nfn two() to str {\n    return true\n}\n',
      'probes/unparsed.vox': 'fn one( {\n',
    };
    fingerprint = await fingerprintOf(files, { problems: 'vox', languages: ['vox'] });
  });

  it('tells a parse error from a type error, and no two wordings of one', () => {
    const { digestOf } = fingerprint;
    expect(digestOf('truth')).toBe(digestOf('text'));
    expect(digestOf('unparsed')).not.toBe(digestOf('text'));
  });

  it("is recorded with the compiler's version, its commit and the SHA-256 of its binary", async () => {
    const { executable } = await findToolchain({ name: 'vox' });
    const stated = String(execFileSync(executable, ['--version'], { cwd: folderWith(), env: {} }));
    const { toolchain_version, toolchain_commit, toolchain_files } = fingerprint;
    expect(stated.trim()).toBe(`vox ${toolchain_version}`);
    expect(stated).toContain(`(${toolchain_commit})`);
    expect(toolchain_files).toMatchObject([{ sha256: sha256(readFileSync(executable)) }]);
  });
});
