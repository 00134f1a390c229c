import { packageFile, readText } from '@langbench/files';
import { parse } from 'yaml';

const [benchmark, detector] = ['bench', 'bench-detect'].map((name) =>
  parse(readText(packageFile(`.github/workflows/${name}.yml`))),
);

describe('the benchmark workflow', () => {
  it('starts on a release tag, a promoted checkpoint or a dispatch, and on nothing else', () => {
    expect(benchmark.on).toEqual({
      push: { tags: ['v*'] },
      repository_dispatch: { types: ['checkpoint-promoted'] },
      workflow_dispatch: { inputs: { syntax: expect.any(Object) } },
    });
  });

  it("is cancelled by a newer syntax change, unless it is a tag's or a person's run", () => {
    expect(benchmark.concurrency).toEqual({
      group: "bench-${{ inputs.syntax && 'syntax' || github.run_id }}",
      'cancel-in-progress': true,
    });
  });

  it('samples only after the references pass, and caps the time of every job', () => {
    const { plan, share } = benchmark.jobs;
    expect(plan.steps.map(({ run }) => run)).toContain('nx run bench:validate-refs');
    expect([share.needs, share.if]).toEqual(['plan', undefined]);
    for (const job of Object.values(benchmark.jobs))
      expect(job['timeout-minutes']).toBeLessThanOrEqual(360);
  });
});

it('the detector runs on each push to main, within half an hour, and a newer push cancels it', () => {
  expect(detector.on).toEqual({ push: { branches: ['main'] } });
  expect(detector.concurrency).toEqual({ group: 'bench-detect', 'cancel-in-progress': true });
  expect(detector.jobs.detect['timeout-minutes']).toBeLessThanOrEqual(30);
});
