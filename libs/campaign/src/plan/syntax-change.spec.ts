import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@langbench/files';
import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  claiming,
  estimandIn,
  folderWith,
  quietMonitor,
  scalingProblem,
  scriptedBench,
  scriptedProvider,
} from '@langbench/testing';
import { replay, writeCard } from '..';

process.env.XDG_CONFIG_HOME = folderWith();
afterAll(() => delete process.env.TYPESCRIPT_PATH);

// TypeScript 5.9 added one production, `import defer`. 6.0 parses these probes as 5.9 does.
const DEFERRED = "import defer * as paths from 'path';\n";
const reference = (name, factor) =>
  `function ${name}(n: number): number { return ${factor} * n; }\n`;

const use = (name) => (process.env.TYPESCRIPT_PATH = join(packageFile('node_modules'), name));

async function benchOn(probes) {
  const { baseUrl } = await scriptedProvider(() => ({ text: 'No.' }));
  const bench = benchIn({
    ...benchFiles(baseUrl, { languages: ['typescript'], probes: ['probes'] }),
    'problems/double/reference.ts': reference('double', 2),
    'problems/triple/reference.ts': reference('triple', 3),
    'probes/invalid.ts': 'let = ;',
    ...probes,
  });
  const runOn = (name, options) => {
    use(name);
    return bench.run(options);
  };
  const counts = () =>
    bench.query(
      'SELECT count(DISTINCT campaign_id), count(DISTINCT syntax_fingerprint) FROM run JOIN fingerprint USING (run_id)',
    )[0];
  return { ...bench, runOn, counts };
}

it('a request begins a campaign, which the same request and later runs continue', async () => {
  const bench = await benchOn({});
  for (const request of ['', 'v1.0', 'v1.0', '']) {
    process.env.LANGBENCH_CAMPAIGN = request;
    await bench.runOn('typescript');
  }
  expect(bench.counts()).toEqual([2, 1]);
});

describe('between releases of a real compiler', () => {
  it('a new production flips the fingerprint and begins a campaign, and a version bump does neither', async () => {
    const bench = await benchOn({ 'probes/deferred.ts': DEFERRED });
    await bench.runOn('typescript-5.8');
    expect(await bench.runOn('typescript-5.9')).toContain(
      'The syntax of typescript moved: probes/deferred.ts\n',
    );
    expect(bench.counts()).toEqual([2, 2]);
    expect(await bench.runOn('typescript')).not.toMatch(/^The syntax of/m);
    expect(bench.counts()).toEqual([2, 2]);
  });

  it('the probes that moved are named although nothing was ever published', async () => {
    const bench = await benchOn({ 'probes/deferred.ts': DEFERRED });
    await bench.runOn('typescript-5.8', { last: 'fingerprint' });
    expect(await bench.runOn('typescript-5.9', { last: 'fingerprint' })).toContain(
      'The syntax of typescript moved: probes/deferred.ts\n',
    );
  });

  it('an added or edited probe begins nothing, even with a new compiler', async () => {
    const bench = await benchOn({});
    await bench.runOn('typescript-5.8');
    bench.edit({ 'probes/deferred.ts': DEFERRED, 'probes/invalid.ts': 'let valid;' });
    expect(await bench.runOn('typescript-5.9')).not.toContain('moved');
    expect(bench.counts()).toEqual([1, 2]);
  });

  it('a change is seen although the reference that it broke was migrated with it', async () => {
    const bench = await benchOn({
      'problems/double/reference.ts': `// @ts-nocheck\n${DEFERRED}${reference('double', 2)}`,
    });
    await bench.runOn('typescript-5.9');
    bench.edit({ 'problems/double/reference.ts': reference('double', 2) });
    expect(await bench.runOn('typescript-5.8')).toMatch(
      /The syntax of typescript moved: problems\/double\/reference.ts/,
    );
    expect(bench.counts()[0]).toBe(2);
  });

  it('E5 tests the change once, in a bundle that replays, and is withheld after a drift', async () => {
    let model = 'scripted-1';
    const answer = (body) =>
      body.messages[0].content.includes('def ')
        ? { ...alwaysDoubles(body), model }
        : { text: reference('double', 2), model };
    const bench = await scriptedBench(answer, {
      languages: ['typescript'],
      probes: ['probes'],
      sampling: { n: 5 },
      plan: {
        ...claiming({ estimand: 'E5', tiers: ['T3'], conditions: ['C0'] }),
        language: 'typescript',
      },
      files: {
        ...scalingProblem('double', 2, { anchor: true }),
        'problems/double/reference.ts': reference('double', 2),
        'problems/triple/reference.ts': reference('triple', 3),
        'probes/deferred.ts': DEFERRED,
      },
    });
    use('typescript-5.8');
    const before = await bench.published();
    use('typescript-5.9');
    const after = await bench.published();
    expect(estimandIn(after, 'E5').claims).toMatchObject([
      { b: { campaign_id: before.campaign_id }, effect: { problems: 2, rate_a: 0.5, rate_b: 0.5 } },
    ]);
    expect(after.report.changes[0]).toMatchObject({
      kind: 'syntax',
      names: ['probes/deferred.ts'],
    });
    expect(replay(bench.state('bundles', `${after.run_id}.json`), []).report.look.number).toBe(1);
    rmSync(bench.state('cache', 'history.db'));
    expect((await bench.published()).run_id).toBe(after.run_id);

    model = 'scripted-1-2027-01-01';
    use('typescript-5.8');
    expect(estimandIn(await bench.published(), 'E5').claims).toMatchObject([
      { effect: null, statement: 'Withheld: scripted has drifted, by its anchors.' },
    ]);
  });

  it('a model tuned on the old syntax is flagged, and E6 sets it against its successor', async () => {
    const base = { released: { date: '2019-01-01', source: 'its model card' } };
    const tuned = (id) => ({
      id,
      model: id,
      base: 'scripted',
      adapter: `${id}/adapter`,
      trainingData: 'chats',
    });
    const answer = ({ model }) => ({ text: reference('double', model === 'new' ? 2 : 3) });
    const bench = await scriptedBench(answer, {
      languages: ['typescript'],
      probes: ['probes'],
      models: [base, tuned('old')],
      sampling: { n: 5 },
      plan: { ...claiming('E6'), language: 'typescript' },
      files: {
        ...scalingProblem('double', 2, { training_eligible: false }),
        'problems/double/reference.ts': `// training_eligible: false\n${reference('double', 2)}`,
        'problems/triple/reference.ts': reference('triple', 3),
        'probes/deferred.ts': DEFERRED,
        chats: 'Nothing of note.',
      },
    });
    function train(id) {
      bench.edit({ [`${id}/adapter`]: id, [`${id}/training_manifest.json`]: '{}' });
      const [adapter, chats] = [`${id}/adapter`, 'chats'].map((name) => join(bench.folder, name));
      const options = { adapter, trainingData: [chats], base: { id: 'org/base', revision: 'a' } };
      return writeCard(bench.config, options, quietMonitor());
    }
    const flags = ({ arms }) => arms.map(({ syntax_drift }) => syntax_drift);

    use('typescript-5.8');
    await train('old');
    expect(flags(await bench.published())).toEqual([null, false]);
    use('typescript-5.9');
    await train('new');
    bench.configure({ models: [base, tuned('old'), tuned('new')] });
    const run = await bench.published();
    expect(flags(run)).toEqual([null, true, false]);
    expect(estimandIn(run, 'E6').claims).toMatchObject([
      { label: 'old − new: typescript C0', effect: { problems: 1, rate_a: 0, rate_b: 1 } },
    ]);
  });
});
