import { execFileSync } from 'node:child_process';
import { packageFile, readText } from '@langbench/files';
import {
  alwaysDoubles,
  folderWith,
  preregistration,
  scalingProblem,
  scriptedBench,
  withEnv,
} from '@langbench/testing';
import { loadBench } from '../bench';
import { surveyCorpus } from '../sources';
import { provenanceIn } from './provenance';

process.env.XDG_CONFIG_HOME = folderWith();

const STATUSES = 'SELECT status, reasons FROM run ORDER BY published_at';

describe('provenance', () => {
  it('names the toolchain and the runner, and needs no git', async () => {
    const bench = await scriptedBench(alwaysDoubles);
    const { arms, languages, report } = await withEnv(
      { LANGBENCH_RUNNER: 'studio' },
      bench.published,
    );
    expect(report.run_complete).toBe(true);
    expect(arms[0].runner).toEqual({
      name: 'studio',
      platform: `${process.platform}-${process.arch}`,
      workspace_commit: null,
    });
    expect(languages[0].toolchain_files[0].name).toMatch(/^python/);
    expect(await withEnv({ LANGBENCH_RUNNER: 'laptop' }, bench.run)).toContain('already published');
  });

  it('names the benchmark, the model, the settings and the date of each request', async () => {
    const bench = await scriptedBench((body) => ({
      ...alwaysDoubles(body),
      model: 'scripted-1-20270101',
    }));
    const began = new Date().toISOString().slice(0, 10);
    const run = await bench.published();
    const { sampling, limits, analysis } = preregistration();
    const digest = expect.stringMatching(/^[\da-f]{64}$/);
    expect(run).toMatchObject({
      harness_version: expect.stringContaining(
        JSON.parse(readText(packageFile('package.json'))).version,
      ),
      problem_set_hash: { T3: digest },
      preregistration: { sampling, limits, analysis },
      arms: [
        {
          arm: { model: 'scripted', condition: 'C0' },
          model_identity: { provider: 'openai-compatible', model: 'scripted-1' },
          prompt_template_hash: digest,
          samples: { 0: { tier: 'T3', reply: { snapshot: 'scripted-1-20270101' } } },
        },
      ],
    });
    expect([began, run.published_at.slice(0, 10)]).toContain(run.arms[0].samples[0].reply.date);
    expect(
      bench.query(`SELECT harness_version, problem_set_hash ->> 'T3', preregistration ->> '$.sampling.temperature',
        preregistration_digest, config_digest, infra_errors FROM run JOIN campaign USING (campaign_id) JOIN arm USING (run_id)`),
    ).toEqual([
      [
        run.harness_version,
        run.problem_set_hash.T3,
        0.5,
        run.report.preregistration_digest,
        run.arms[0].config_digest,
        0,
      ],
    ]);
  });

  it('has a config_digest that follows the compiler, template, context, model and problems', async () => {
    const { config, edit, run } = await scriptedBench(alwaysDoubles);
    await run({ last: 'identity' });
    const bench = loadBench(config);
    async function digestWith({ compiler = 'one', ...arm }) {
      const provenanceOf = await provenanceIn(bench, surveyCorpus(bench).problems);
      const usual = {
        model_identity: { model: 'a' },
        prompt_template_hash: 'a',
        context_hash: 'a',
      };
      return provenanceOf({ ...usual, ...arm }, { digest: compiler }, []).config_digest;
    }
    const changes = [
      {},
      { compiler: 'two' },
      { prompt_template_hash: 'b' },
      { context_hash: 'b' },
      { model_identity: { model: 'b' } },
    ];
    const digests = await Promise.all(changes.map(digestWith));
    expect(await digestWith({})).toBe(digests[0]);
    edit(scalingProblem('double', 4));
    expect(new Set([...digests, await digestWith({})]).size).toBe(6);
  });

  it('has a config_digest that follows the settings and the snapshot, and not the replies', async () => {
    let [model, remark] = ['scripted-1', ''];
    const answer = (body) => ({ text: alwaysDoubles(body).text + remark, model });
    const digestWith = async (sampling) =>
      (
        await (
          await scriptedBench(answer, { sampling, models: [{ weights: ['w'] }], files: { w: '' } })
        ).published()
      ).arms[0].config_digest;
    const first = await digestWith({});
    remark = '\nDone.';
    expect(await digestWith({})).toBe(first);
    expect(await digestWith({ top_p: 0.9 })).not.toBe(first);
    model = 'scripted-1-20270101';
    expect(await digestWith({})).not.toBe(first);
  });

  it("without the model's reported name keeps the run out of every comparison", async () => {
    const bench = await scriptedBench((body) => ({ ...alwaysDoubles(body), model: undefined }));
    expect(await bench.run()).toContain('the record lacks the name that its server gave the model');
    expect(bench.query('SELECT run_complete FROM run')).toEqual([[0]]);
    expect(bench.query('SELECT * FROM model_benchmark_results')).toEqual([]);
  });

  it('that was missing is never filled in: the run that has it is another run', async () => {
    const bench = await scriptedBench(alwaysDoubles, { build: 'compiler:build' });
    const git = (line) =>
      String(execFileSync('git', line.split(' '), { cwd: bench.folder })).trim();
    await bench.run();
    git('init --quiet --initial-branch=main');
    git('-c user.name=T -c user.email=t@example.com commit --allow-empty -m Begin');
    expect((await bench.published()).arms[0].runner.workspace_commit).toBe(git('rev-parse HEAD'));
    expect(bench.query(STATUSES)).toEqual([
      ['incomplete', `["scripted.python.C0: the record lacks its compiler's commit"]`],
      ['complete', '[]'],
    ]);
  });
});
