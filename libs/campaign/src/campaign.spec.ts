import { existsSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { generateSecretKey, publicKeyOf } from '@langbench/records';
import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  folderWith,
  preregistration,
  quietMonitor,
  scalingProblem,
  scriptedProvider,
  signedBundle,
} from '@langbench/testing';
import { record, replay } from '.';

process.env.XDG_CONFIG_HOME = folderWith();

async function newBench(answer = alwaysDoubles, fields = {}) {
  const provider = await scriptedProvider(answer);
  return { ...provider, ...benchIn(benchFiles(provider.baseUrl, fields)) };
}

describe('a campaign', () => {
  it('goes from problems to a summary, a signed bundle and rows', async () => {
    const bench = await newBench();
    expect(await bench.run()).toMatch(/scripted +python +T3 +50\.0% \[0\.0, 100\.0\]/);
    expect(bench.query('SELECT problem, class, count(*) FROM sample GROUP BY 1, 2')).toEqual([
      ['double', 'pass', 3],
      ['triple', 'wrong_answer', 3],
    ]);
    const run = replay(bench.bundles()[0], []);
    expect(run.arms[0]).toMatchObject({
      isolation: 'bubblewrap',
      samples: { 0: { candidate: { route: 'fence' } } },
    });
    expect(JSON.stringify(run)).not.toContain(bench.folder);
    expect(statSync(join(process.env.XDG_CONFIG_HOME, 'langbench/signing.key')).mode & 0o777).toBe(
      0o600,
    );
  });

  it('asks for nothing, runs nothing and stores nothing the second time', async () => {
    const bench = await newBench();
    await bench.run();
    expect(await bench.run()).toMatch(/0 programs run now[^]*was already published/);
    expect(bench.requests).toHaveLength(6);
    expect(bench.query('SELECT count(*) FROM sample')).toEqual([[6]]);
    expect(bench.bundles()).toHaveLength(1);
  });

  it("verifies just the edited problem's samples again, in the same campaign", async () => {
    const bench = await newBench();
    await bench.run();
    bench.edit(scalingProblem('double', 2, { cases: [{ args: [8], returns: 16 }] }));
    expect(await bench.run()).toMatch(/2 references, 1 run now[^]*6 verdicts; 3 programs run now/);
    expect(bench.requests).toHaveLength(6);
    expect(bench.query('SELECT count(*), count(DISTINCT campaign_id) FROM run')).toEqual([[2, 1]]);
  });

  it('begins anew when the preregistration changes, and not when a probe does', async () => {
    const bench = await newBench();
    await bench.run();
    bench.edit({ 'problems/double/reference.py': 'double = lambda n: n + n' });
    await bench.run();
    expect(bench.query('SELECT count(DISTINCT syntax_fingerprint) FROM fingerprint')).toEqual([
      [2],
    ]);
    expect(bench.query('SELECT count(*) FROM campaign')).toEqual([[1]]);
    bench.supersede(preregistration({ n: 4 }));
    await bench.run();
    expect(bench.query('SELECT count(*) FROM campaign')).toEqual([[2]]);
  });

  it('records a broken reference and calls no model', async () => {
    const bench = await newBench();
    bench.edit({ 'problems/triple/reference.py': 'def triple(n) { }' });
    await expect(bench.run()).rejects.toThrow(
      /triple\/reference.py: parse_error[^]*reference_migration_required/,
    );
    const [stop] = readdirSync(bench.state('stops'));
    expect(JSON.parse(readFileSync(bench.state('stops', stop), 'utf8')).status).toBe(
      'reference_migration_required',
    );
    expect(bench.requests).toEqual([]);
  });

  it('tells replies with no code, truncated replies and lost ones apart', async () => {
    const answers = [
      { text: 'Sorry.' },
      { text: 'def', finish: 'length', tokens: 100 },
      { status: 400, message: 'no' },
    ];
    const bench = await newBench((body, count) => answers[count - 1] ?? alwaysDoubles(body));
    expect(await bench.run()).toContain(
      'Incomplete: scripted.python.C0: 1 of 6 samples were infrastructure errors',
    );
    expect(bench.query('SELECT class FROM sample').flat()).toEqual(
      expect.arrayContaining(['no_code', 'truncated', 'infra_error']),
    );
    expect(await bench.run()).toContain('6 replies, 1 asked for now');
    expect(bench.query('SELECT run_complete FROM run ORDER BY published_at')).toEqual([[0], [1]]);
  });

  it('narrowed to one problem is not published', async () => {
    const bench = await newBench();
    expect(await bench.run({ problem: 'double' })).toMatch(/1 problem, 3 samples[^]*not published/);
    expect(existsSync(bench.state('bundles'))).toBe(false);
  });

  it.each([
    [{ languages: ['python', 'Python'] }, /bench.yaml:5: languages.1: "python" is listed twice/],
    [{ languages: ['cobol'] }, /bench.yaml:4: languages.0: "cobol" is not a language/],
    [
      { languages: [{ name: 'vox', templates: { call: '{{nmae}}' } }] },
      /template "call" has no \{\{nmae\}\}/,
    ],
    [{ languages: ['typescript'] }, /double\/reference.ts: is missing/],
    [{ problems: 'absent' }, /absent: there is no such file or folder/],
  ])('with %j is refused', async (fields, message) => {
    await expect((await newBench(alwaysDoubles, fields)).run()).rejects.toThrow(message);
  });

  it('replays what it recorded, to the same scores', async () => {
    const bench = await newBench();
    await record(join(bench.folder, 'bench.yaml'), bench.folder, quietMonitor());
    bench.edit(
      benchFiles('', {
        models: [{ id: 'scripted', provider: 'replay', recording: 'scripted.jsonl' }],
      }),
    );
    expect(await bench.run()).toMatch(/50\.0%[^]*Replies of scripted are replayed from recordings/);
    expect(bench.requests).toHaveLength(6);
  });
});

describe('the record', () => {
  let bench;
  let original;
  beforeAll(async () => {
    bench = await newBench();
    await bench.run();
    original = readFileSync(bench.bundles()[0], 'utf8');
  });
  const fileOf = (text) => join(folderWith({ 'bundle.json': text }), 'bundle.json');

  it('fails replay once a verdict is changed', () => {
    expect(() =>
      replay(fileOf(original.replace('"class":"wrong_answer"', '"class":"pass"')), []),
    ).toThrow('changed since it was signed');
  });

  it('counts a signature only from a trusted key', () => {
    const key = generateSecretKey();
    const file = fileOf(signedBundle(JSON.parse(original).run, key));
    expect(() => replay(file, [])).toThrow('not a trusted key');
    expect(replay(file, [publicKeyOf(key)]).report.run_complete).toBe(true);
  });

  it('fails replay when a signed report does not follow from its verdicts', () => {
    const [key, { run }] = [generateSecretKey(), JSON.parse(original)];
    run.report.arms[0].pass_at_k[0].estimate.point = 1;
    expect(() => replay(fileOf(signedBundle(run, key)), [publicKeyOf(key)])).toThrow(
      'do not give the report',
    );
  });

  it('indexes a bundle that has no rows without signing it again', async () => {
    rmSync(bench.state('results.db'));
    await bench.run();
    expect(bench.query('SELECT count(*) FROM sample')).toEqual([[6]]);
    expect(readFileSync(bench.bundles()[0], 'utf8')).toBe(original);
  });

  it('stores no row when the bundle cannot be written', async () => {
    const blocked = await newBench();
    blocked.edit({ '.langbench/bundles': 'a file' });
    await expect(blocked.run()).rejects.toThrow('cannot be written');
    expect(blocked.query('SELECT count(*) FROM run')).toEqual([[0]]);
  });
});
