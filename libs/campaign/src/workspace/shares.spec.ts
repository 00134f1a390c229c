import { rmSync } from 'node:fs';
import {
  alwaysDoubles,
  DEAR,
  folderWith,
  quietMonitor,
  scalingProblem,
  scriptedBench,
} from '@langbench/testing';
import { joinShares, runShare, sharesOf } from '..';

process.env.XDG_CONFIG_HOME = folderWith();

async function planned(options) {
  const bench = await scriptedBench(alwaysDoubles, options);
  await bench.run({ last: 'validate-refs' });
  return { ...bench, share: (number) => runShare(bench.config, number, quietMonitor()) };
}

const priced = (id, times) => ({
  id,
  model: id,
  pricing: { ...DEAR, outputUsdPerMillion: times * DEAR.outputUsdPerMillion },
});

describe('shares', () => {
  it("keep a live model's arms together, divide the cap by price, and leave out the empty", async () => {
    const models = [priced('a', 1), priced('b', 3), priced('c', 0)];
    const { config } = await planned({
      models,
      conditions: ['C0', 'C3'],
      shares: 5,
      maxSpendUsd: 8,
    });
    expect(sharesOf(config).map(({ arms, maxSpendUsd }) => [arms.join(), maxSpendUsd])).toEqual([
      ['a.python.C0,a.python.C3', 2],
      ['b.python.C0,b.python.C3', 6],
      ['c.python.C0,c.python.C3', 0],
    ]);
  });

  it('each stop at their own part of the cap', async () => {
    // A request sets aside 1 and costs 0.07, so 1.1 pays for two.
    const models = [priced('a', 1), priced('b', 1)];
    const bench = await planned({ models, shares: 2, maxSpendUsd: 2.2 });
    await bench.share(1);
    await bench.share(2);
    expect(bench.requests.map(({ body }) => body.model)).toEqual(['a', 'a', 'b', 'b']);
  });

  it('are not joined with a run on other inputs', async () => {
    const bench = await planned({});
    await bench.share(1);
    bench.edit(scalingProblem('half', 1));
    await bench.run({ last: 'validate-refs' });
    expect(() => joinShares(bench.config, quietMonitor())).toThrow(
      /share 1 differs from this run in .*identity\/corpus.json/,
    );
  });

  it('need validated references, a number that exists, and at least one to arrive', async () => {
    const bench = await planned({});
    await expect(bench.share(2)).rejects.toThrow('has 1 share, so there is no share 2');
    expect(() => joinShares(bench.config, quietMonitor())).toThrow('No arm has run');
    rmSync(bench.state('stages/validate-refs'), { recursive: true });
    await expect(bench.share(1)).rejects.toThrow('run `nx run bench:validate-refs` first');
    expect(bench.requests).toEqual([]);
  });
});
