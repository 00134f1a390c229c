import { chmodSync, cpSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { canonicalJson, generateSecretKey, publicKeyOf } from '@langbench/records';
import { keygen, listedKeys } from '@langbench/store';
import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  fileWith,
  folderWith,
  langbench,
  scalingProblem,
  scriptedBench,
  withEnv,
  signedBundle,
} from '@langbench/testing';
import { parse as parseCsv } from 'csv-parse/sync';
import { parse as parseYaml } from 'yaml';

process.env.XDG_CONFIG_HOME = folderWith();

const key = generateSecretKey();
const LIST = { 'trusted-keys.yaml': `keys: [{ name: studio, key: '${publicKeyOf(key)}' }]` };
const emptyBench = (files) => benchIn({ ...benchFiles('http://127.0.0.1/v1'), ...files });
const inBench = ({ folder }, args, env) => langbench(args, { cwd: folder, env });
const fileOf = (content) => join(folderWith({ 'b.json': content }), 'b.json');
const failure = (exitCode, text) => ({ exitCode, stderr: expect.stringContaining(text) });

let bench;
let file;
const runIn = () => JSON.parse(readFileSync(file, 'utf8')).run;
beforeAll(async () => {
  bench = await scriptedBench(alwaysDoubles, { files: LIST, sampling: { greedy: true } });
  await withEnv({ LANGBENCH_SIGNING_KEY: key }, bench.run);
  [file] = bench.bundles();
});

describe('langbench replay', () => {
  it("trusts the bench's list or one that it is given, and never the bundle's own key", async () => {
    const signed = 'is signed by studio (trusted-keys.yaml), and its verdicts give this report';
    expect((await inBench(bench, ['replay', file])).stdout).toContain(signed);
    const cwd = folderWith(LIST);
    expect(await langbench(['replay', file], { cwd })).toMatchObject(failure(1, 'not a trusted'));
    const given = await langbench(['replay', file, '--trust', 'trusted-keys.yaml'], { cwd });
    expect(given.stdout).toContain(signed);
  });

  it('says once that a mistyped trust list is neither a file nor a key', async () => {
    expect(await inBench(bench, ['replay', file, '--trust', 'keys.yml'])).toMatchObject({
      exitCode: 2,
      stderr: '--trust: "keys.yml" is no file, and no key of 64 hexadecimal digits',
    });
  });

  it('fails without one sample, even if a trusted key signs what is left', async () => {
    const bundle = JSON.parse(readFileSync(file, 'utf8'));
    bundle.run.arms[0].samples.pop();
    expect(await inBench(bench, ['replay', fileOf(canonicalJson(bundle))])).toMatchObject(
      failure(1, 'has been changed since it was signed'),
    );
    const signedAgain = fileOf(signedBundle(bundle.run, key));
    expect(await inBench(bench, ['replay', signedAgain])).toMatchObject(
      failure(1, 'do not give the report'),
    );
  });

  it('runs the candidates again, and names each whose verdict differs', async () => {
    expect((await inBench(bench, ['replay', file, '--verify'])).stdout).toContain(
      'Ran 8 candidates again, and each has the verdict that it had',
    );
    const run = runIn();
    run.arms[0].samples[1].candidate.code = 'def double(n):\n    return n';
    const forged = fileOf(signedBundle(run, key));
    expect(await inBench(bench, ['replay', forged, '--verify'])).toMatchObject({
      ...failure(1, 'The verdict differs for 1 of 8 candidates'),
      stdout: expect.stringContaining('scripted.python.C0 double #1: was pass, is wrong_answer'),
    });
  });

  it('runs nothing against other cases than the run had', async () => {
    const edited = emptyBench({ ...LIST, ...scalingProblem('triple', 4) });
    expect(await inBench(edited, ['replay', file, '--verify'])).toMatchObject(
      failure(1, '1 problem of the run, such as triple, changed or went'),
    );
  });
});

describe('langbench import', () => {
  it("takes a host's bundle once, and only when its key is listed", async () => {
    const other = emptyBench();
    expect(await inBench(other, ['import', file])).toMatchObject(failure(1, 'not a trusted key'));
    expect((await inBench(other, ['history'])).stdout).toBe('No run is stored yet.');
    other.edit(LIST);
    const { stderr } = await inBench(other, ['import', file, bench.state('bundles')]);
    expect(stderr).toMatch(/is published[^]*was already published/);
    expect(other.query('SELECT * FROM sample')).toEqual(bench.query('SELECT * FROM sample'));
  });

  it("takes no results of evaluate's", async () => {
    const results = fileOf('{"task_id":"double","passed":true}');
    expect(await inBench(bench, ['import', results])).toMatchObject(
      failure(1, 'is not a bundle that a campaign published'),
    );
  });
});

describe('reading the store', () => {
  it('history lists each run, and finds a bench below the folder', async () => {
    const cwd = folderWith();
    cpSync(bench.folder, join(cwd, 'tools/bench'), { recursive: true });
    const { run_id, campaign_id, languages } = runIn();
    const syntax = { python: languages[0].syntax_fingerprint };
    expect((await langbench(['history'], { cwd })).stdout).toMatch(
      new RegExp(`${campaign_id} +${run_id} +complete +${syntax.python.slice(0, 8)} +1 +6$`),
    );
    expect(JSON.parse((await inBench(bench, ['history', '--json'])).stdout)).toMatchObject([
      { run_id, status: 'complete', reasons: [], syntax },
    ]);
    expect(await langbench(['history'], { cwd: folderWith() })).toMatchObject(
      failure(2, 'There is no bench.yaml here. Name one with --config'),
    );
  });

  it.each(['.env', '.env.local'])('uses the store that %s gives the stages', async (name) => {
    const other = emptyBench({ ...LIST, [name]: 'VOX_DB_URL=ftp://127.0.0.1/runs' });
    expect(await inBench(other, ['history'])).toMatchObject(failure(2, 'VOX_DB_URL'));
  });

  it("export gives the same rows as CSV and JSON lines, and a server's text stays text", async () => {
    const [other, run] = [emptyBench(LIST), runIn()];
    run.arms[0].samples[0].reply.snapshot = '=1+1,"\n';
    await inBench(other, ['import', fileOf(signedBundle(run, key))]);
    const csv = parseCsv((await inBench(other, ['export'])).stdout, { columns: true });
    const { stdout } = await inBench(other, ['export', '--format', 'jsonl']);
    const rows = stdout.split('\n').map((line) => JSON.parse(line));
    expect(rows).toHaveLength(8);
    expect([rows[0].snapshot, csv[0].snapshot]).toEqual(['=1+1,"\n', `'=1+1,"\n`]);
    expect(csv.slice(1).map(Object.values)).toEqual(
      rows.slice(1).map((row) => Object.values(row).map((cell) => String(cell ?? ''))),
    );
    expect(await inBench(other, ['export', 'runs'])).toMatchObject(failure(2, 'is not a table'));
  });
});

describe('langbench keygen', () => {
  const listOf = ({ folder }) => readFileSync(join(folder, 'trusted-keys.yaml'), 'utf8');

  it("lists this machine's key, which only its owner may read", async () => {
    const [other, env] = [emptyBench(), { XDG_CONFIG_HOME: folderWith() }];
    const keyFile = join(env.XDG_CONFIG_HOME, 'langbench/signing.key');
    const own = () => publicKeyOf(readFileSync(keyFile, 'utf8').trim());
    expect(await inBench(other, ['keygen', 'ada'], env)).toMatchObject({ exitCode: 0, stdout: '' });
    expect(statSync(keyFile).mode & 0o777).toBe(0o600);
    const first = own();
    expect(await inBench(other, ['keygen', 'ada'], env)).toMatchObject(failure(2, '--rotate'));
    await inBench(other, ['keygen', 'ada', '--rotate'], env);
    expect(parseYaml(listOf(other)).keys).toEqual([
      { name: 'ada', key: first, retired: expect.any(String) },
      { name: 'ada', key: own() },
    ]);
    chmodSync(keyFile, 0o644);
    expect(await inBench(other, ['history'], env)).toMatchObject(failure(1, 'chmod 600'));
  });

  it.each(['keys:\r\n  # Nobody yet.\r\n', 'Keys: [] # Nobody yet.\r\n'])(
    'keeps the comments, BOM and line ends of %j',
    (text) => {
      const list = fileWith(`\uFEFF# Ours.\r\n${text}`);
      const { publicKey } = keygen(list, 'ci', { print: true });
      expect(listedKeys(list)).toEqual([{ name: 'ci', key: publicKey }]);
      expect(readFileSync(list, 'utf8')).toMatch(/^\uFEFF# Ours.\r\n[^]*# Nobody yet.\r\n/);
    },
  );

  it("rotates CI's key: its old bundles still count, and it signs no more", async () => {
    const other = await scriptedBench(alwaysDoubles, {
      files: { 'trusted-keys.yaml': `# Ours.\n${LIST['trusted-keys.yaml']}` },
    });
    const { stdout: secret } = await inBench(other, ['keygen', 'studio', '--print', '--rotate']);
    expect(listOf(other)).toMatch(new RegExp(`^# Ours[^]*retired[^]*${publicKeyOf(secret)}`));
    expect((await inBench(other, ['replay', file])).exitCode).toBe(0);
    await expect(withEnv({ LANGBENCH_SIGNING_KEY: key }, other.run)).rejects.toThrow('has retired');
    await withEnv({ LANGBENCH_SIGNING_KEY: secret }, other.run);
    expect((await inBench(other, ['replay', ...other.bundles()])).exitCode).toBe(0);
  });
});
