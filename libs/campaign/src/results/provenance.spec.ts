import { execFileSync } from 'node:child_process';
import { alwaysDoubles, folderWith, scriptedBench, withEnv } from '@langbench/testing';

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
