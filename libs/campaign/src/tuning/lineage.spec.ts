import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { blake3, generateSecretKey, publicKeyOf, sha256 } from '@langbench/records';
import {
  alwaysDoubles,
  folderWith,
  langbench,
  quietMonitor,
  scalingProblem,
  scriptedBench,
} from '@langbench/testing';
import { record } from '..';

process.env.XDG_CONFIG_HOME = folderWith();

const released = { date: '2026-06-01', source: 'its model card' };
const tuned = {
  id: 'tuned',
  model: 'mens/run-1',
  base: 'scripted',
  adapter: 'run/adapter.bin',
  trainingData: 'train.jsonl',
};
const heldOut = scalingProblem('double', 2, { training_eligible: false });
heldOut['problems/double/reference.py'] =
  `# training_eligible: false\n${heldOut['problems/double/reference.py']}`;
const files = {
  ...heldOut,
  'run/adapter.bin': 'weights',
  'run/training_manifest.json': '{"rank": 16}',
  'train.jsonl': '{"text": "nothing of note"}\n',
};

async function trained(options) {
  const bench = await scriptedBench(alwaysDoubles, {
    models: [{ released }, tuned],
    files,
    ...options,
  });
  const args = 'card run/adapter.bin --base org/base@abc --training-data train.jsonl';
  expect(await langbench(args.split(' '), { cwd: bench.folder })).toMatchObject({ exitCode: 0 });
  const file = join(bench.folder, 'run/adapter_card.json');
  const card = JSON.parse(readFileSync(file, 'utf8'));
  return {
    ...bench,
    card,
    alter: (fields) => writeFileSync(file, JSON.stringify({ ...card, ...fields })),
  };
}

describe('a fine-tuned model', () => {
  it("is scored on held-out problems only, with its card and its base's cutoff", async () => {
    const { arms, languages } = await (await trained()).published();
    expect(arms[1]).toMatchObject({
      base: 'scripted',
      cutoff: released,
      syntax_drift: false,
      lineage: {
        base_hf_id: 'org/base',
        base_revision: 'abc',
        adapter_sha256: sha256('weights'),
        train_data_sha256: sha256(files['train.jsonl']),
        training_manifest_digest: blake3('{"rank": 16}'),
        training_syntax_fingerprint: languages[0].syntax_fingerprint,
      },
    });
    expect(arms.map(({ samples }) => [...new Set(samples.map(({ problem }) => problem))])).toEqual([
      ['double', 'triple'],
      ['double'],
    ]);
  });

  it.each([
    [{ model: 'mens/run-1' }, 'needs adapter and trainingData'],
    [tuned, 'has no card at'],
  ])('with no card is refused', async (model, message) => {
    const bench = await scriptedBench(alwaysDoubles, { models: [model], files });
    await expect(bench.run()).rejects.toThrow(message);
  });

  it.each([
    [
      'card run/adapter.bin --base a@b --training-data train.jsonl --out train.jsonl',
      'its training',
    ],
    ['training-set --out bench.yaml', 'the bench'],
  ])('loses no file to `%s`', async (args, name) => {
    const { folder } = await scriptedBench(alwaysDoubles, { files });
    expect(await langbench(args.split(' '), { cwd: folder })).toMatchObject({
      exitCode: 2,
      stderr: expect.stringMatching(`would replace .*${name}`),
    });
  });

  it('is refused when its card is of other files, or says too little', async () => {
    const bench = await trained();
    bench.edit({
      'run/adapter.bin': 'swapped',
      'train.jsonl': 'more',
      'run/training_manifest.json': '{}',
    });
    await expect(bench.run()).rejects.toThrow(
      /adapter_sha256 is not[^]*train_data_sha256[^]*training_manifest_digest/,
    );
    // As PowerShell's Get-FileHash writes it.
    bench.alter({ adapter_sha256: sha256('swapped').toUpperCase() });
    await expect(bench.run()).rejects.toThrow(/^[^\n]*train_data_sha256 is not/);
    bench.alter({ base_revision: ' ' });
    await expect(bench.run()).rejects.toThrow('base_revision: is blank');
    expect(bench.requests).toEqual([]);
  });

  it('is told before any reply is drawn that a claim needs a cutoff', async () => {
    const plan = {
      language: 'python',
      hypotheses: [{ estimand: 'E1', statement: 'Tuning helps.' }],
    };
    const bench = await trained({ plan, models: [{}, tuned] });
    expect(await bench.run()).toMatch(
      /No cutoff is known for scripted and tuned.* E1 .*released[^]*replies/,
    );
    bench.configure({ models: [{ released }, tuned] });
    expect(await bench.run()).not.toContain('No cutoff');
  });

  it('is pointed from its folder to its file of weights', async () => {
    const { folder } = await scriptedBench(alwaysDoubles, { files });
    const args = 'card run --base a@b --training-data train.jsonl'.split(' ');
    expect((await langbench(args, { cwd: folder })).stderr).toContain('and not its folder');
  });

  it('is checked by doctor against the adapter that the server has loaded', async () => {
    const pages = {
      '/v1/models': { data: [{ id: 'scripted-1', owned_by: 'llamacpp' }] },
      '/lora-adapters': [{ id: 0, path: 'earlier/adapter.bin' }],
    };
    const plan = {
      language: 'python',
      hypotheses: [{ estimand: 'E1', statement: 'Tuning helps.' }],
    };
    const bench = await trained({ pages, plan, models: [{}, tuned] });
    expect((await langbench(['doctor'], { cwd: bench.folder })).stdout).toMatch(
      /^ok +problems: 2, with 1 held out[^]*^fault +model tuned: .*earlier[^]*^note +claims: No cutoff/m,
    );
  });

  it('is not run if it was trained on a held-out problem', async () => {
    const statement =
      'Each ticket of the raffle is printed twice, so say how many slips n tickets make.';
    const problem = scalingProblem('double', 2, { statement, training_eligible: false });
    const bench = await trained({
      files: {
        ...files,
        'problems/double/problem.yaml': problem['problems/double/problem.yaml'],
        'train.jsonl': statement,
      },
    });
    expect(await bench.run()).toContain('Not run: tuned.python.C0. Its training data leaks');
    expect(bench.requests.filter(({ body }) => body.model === tuned.model)).toEqual([]);
  });

  it('is not flagged for a probe that was added before any run, by the probes on its card', async () => {
    const bench = await trained();
    const paths = bench.card.training_syntax.probes.map(({ path }) => path);
    expect(paths).toEqual(['problems/triple/reference.py']);
    bench.edit(scalingProblem('fivefold', 5));
    expect((await bench.published()).arms[1].syntax_drift).toBe(false);
  });

  it('is flagged where a probe on its card is read otherwise today', async () => {
    const bench = await trained();
    bench.edit(scalingProblem('fivefold', 5));
    const { training_syntax: syntax } = bench.card;
    const probes = syntax.probes.map((probe) => ({ ...probe, digest: sha256('another tree') }));
    bench.alter({ training_syntax: { ...syntax, toolchain_digest: sha256('older'), probes } });
    expect((await bench.published()).arms[1].syntax_drift).toBe(true);
  });

  it('is still fine-tuned when its recording is replayed', async () => {
    const live = await trained();
    await record(live.config, live.folder, quietMonitor());
    const replayed = (id, fields) => ({
      id,
      provider: 'replay',
      recording: join(live.folder, `${id}.jsonl`),
      baseUrl: undefined,
      model: undefined,
      ...fields,
    });
    const bench = await scriptedBench(alwaysDoubles, {
      models: [replayed('scripted', { released }), replayed('tuned', { base: 'scripted' })],
      files: heldOut,
    });
    expect((await bench.published()).arms).toMatchObject([
      { base: null, lineage: null },
      { base: 'scripted', cutoff: released, lineage: { adapter_sha256: sha256('weights') } },
    ]);
  });

  it('is flagged for another syntax, and not for a new probe', async () => {
    const bench = await trained();
    await bench.run();
    bench.edit(scalingProblem('fivefold', 5));
    const { arms, languages } = await bench.published();
    expect(languages[0].syntax_fingerprint).not.toBe(bench.card.training_syntax_fingerprint);
    expect(arms[1].syntax_drift).toBe(false);

    for (const fields of [
      { training_syntax_fingerprint: sha256('old') },
      { syntax_fingerprint_kind: 'ebnf-sha256', base_hf_id: 'org/base@abc', base_revision: null },
    ]) {
      bench.alter(fields);
      expect(await bench.run()).toContain('tuned was trained on another syntax');
    }
  });
});

describe('replies that a named host hands over', () => {
  const key = generateSecretKey();
  let host;
  let text;
  beforeAll(async () => {
    host = await trained({ sampling: { greedy: true } });
    // This host has no toolchain and no sandbox.
    const env = { LANGBENCH_SIGNING_KEY: key, PATH: folderWith(), PYTHON_BIN: '' };
    const result = await langbench(
      ['hand-over', '--config', host.config, '--host', 'studio', '--out', host.folder],
      { env },
    );
    expect(result.stderr).toContain(publicKeyOf(key));
    text = readFileSync(join(host.folder, 'tuned.handover.json'), 'utf8');
  });
  function receiver(replies, { listed, ...fields } = {}) {
    const keys = [{ name: 'studio', key: publicKeyOf(key), ...listed }];
    const entry = {
      id: 'tuned',
      provider: 'handover',
      replies: 'replies.json',
      host: 'studio',
    };
    return scriptedBench(alwaysDoubles, {
      models: [{ ...entry, baseUrl: undefined, model: undefined, ...fields }],
      sampling: { greedy: true },
      files: { ...heldOut, 'replies.json': replies, 'trusted-keys.yaml': JSON.stringify({ keys }) },
    });
  }

  it('are verified elsewhere, with no weights, card or server', async () => {
    const bench = await receiver(text);
    const { arms, report } = await bench.published();
    expect(arms[0]).toMatchObject({
      arm: { replayed: false },
      host: 'studio',
      lineage: { adapter_sha256: sha256('weights') },
      syntax_drift: false,
      settings_sent: [{ model: 'mens/run-1' }, { temperature: 0 }],
    });
    expect(report).toMatchObject({
      run_complete: true,
      arms: [{ samples: 3, verdicts: { pass: 3 } }],
    });
    expect(bench.requests).toEqual([]);
  });

  it.each([
    [['2 * n', '3 * n'], {}, 'has been changed since it was signed'],
    [['', ''], { listed: { key: publicKeyOf(generateSecretKey()) } }, 'not a trusted key'],
    [['', ''], { listed: { name: 'laptop' } }, 'not a trusted key'],
    [['', ''], { listed: { retired: '2020-01-01' } }, 'was retired at 2020-01-01'],
    [['', ''], { host: 'laptop' }, 'as replies of laptop: is from studio'],
  ])('are refused unless that host signed just these (%#)', async (edit, fields, message) => {
    await expect((await receiver(text.replace(...edit), fields)).run()).rejects.toThrow(message);
  });
});
