import { alwaysDoubles, folderWith, scalingProblem, scriptedBench } from '@langbench/testing';

process.env.XDG_CONFIG_HOME = folderWith();

describe('the anchors', () => {
  const files = Object.assign(
    {},
    ...[1, 2, 3, 4, 5, 6].map((n) =>
      scalingProblem(`anchor_${n}`, 2, { anchor: true, statement: `Twice n, take ${n}.` }),
    ),
  );
  /** Two campaigns, between which the server comes to answer as `later` does. */
  async function twoCampaigns(later) {
    let answer = alwaysDoubles;
    const bench = await scriptedBench((body) => answer(body), { files });
    await bench.run();
    expect(bench.requests.splice(0)).toHaveLength(24);
    answer = later;
    bench.configure({ sampling: { feedback_turns: 1 } });
    const { arms, said } = await bench.published();
    await bench.run();
    return { anchors: arms[0].anchors, said, asked: bench.requests.length };
  }

  it('alone are asked again in a new campaign, while the model is the same', async () => {
    expect(await twoCampaigns(alwaysDoubles)).toMatchObject({
      anchors: { drifted: false, score: 1, earlier_score: { point: 1 } },
      asked: 18,
    });
  });

  it.each([
    ['score', () => ({ text: 'No.' })],
    ['snapshot', (body) => ({ ...alwaysDoubles(body), model: 'scripted-1-2027-01-01' })],
  ])('show a drift by its %s, and then no old reply is used', async (_, later) => {
    expect(await twoCampaigns(later)).toMatchObject({
      anchors: { drifted: true },
      said: expect.stringContaining('scripted has drifted since'),
      asked: 24,
    });
  });
});
