import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { digestOf, generateSecretKey, publicKeyOf } from '@langbench/records';
import {
  alwaysDoubles,
  folderWith,
  preregistration,
  quietMonitor,
  scriptedBench,
  withEnv,
  signedBundle,
} from '@langbench/testing';
import { stringify } from 'yaml';
import { loadBench, preregister, replay } from '..';

process.env.XDG_CONFIG_HOME = folderWith();

const planOf = (sampling, more) => ({
  'plan.yaml': stringify({ ...preregistration(sampling), ...more }),
});
const identify = (bench) => bench.run({ last: 'identity' });

describe('a preregistration', () => {
  it('is signed before the first request, and can then only be superseded', async () => {
    let asked;
    const bench = await scriptedBench((body) => {
      asked ??= new Date().toISOString();
      return alwaysDoubles(body);
    });
    await identify(bench);
    bench.edit(planOf({ seed: 2 }));
    await bench.run({ last: 'sample' });
    bench.edit(planOf({ n: 4, seed: 2 }));
    await expect(identify(bench)).rejects.toThrow(/plan.yaml:3: sampling.n: has changed since/);

    bench.edit({
      'plan.yaml': `# Layout is free.\n${JSON.stringify(preregistration({ seed: 2 }))}`,
    });
    const first = await bench.published();
    expect(first.arms[0].registration.signed_at <= asked).toBe(true);

    // The store remembers it too.
    rmSync(bench.state('preregistration.signed.json'));
    const supersedes = digestOf(first.preregistration);
    bench.edit(planOf({ n: 4, seed: 2 }));
    await expect(identify(bench)).rejects.toThrow(`"supersedes: ${supersedes}"`);
    bench.edit(planOf({ n: 4, seed: 2 }, { supersedes }));
    const second = await bench.published();
    expect(second.report).toMatchObject({
      previous_campaign_id: first.campaign_id,
      changes: [{ kind: 'preregistration', names: ['sampling.n'] }],
    });
    bench.edit(planOf({ n: 5, seed: 2 }, { supersedes }));
    await expect(identify(bench)).rejects.toThrow('sampling.n: has changed since');

    const key = generateSecretKey();
    const { said: _, ...run } = second;
    run.arms[0].registration = first.arms[0].registration;
    const file = join(folderWith({ 'b.json': signedBundle(run, key) }), 'b.json');
    expect(() => replay(file, [publicKeyOf(key)])).toThrow('sampled under another preregistration');
  });

  it('binds a machine with no store, once its signature is committed', async () => {
    const [bench, key] = [await scriptedBench(alwaysDoubles), generateSecretKey()];
    const signIt = () =>
      withEnv({ LANGBENCH_SIGNING_KEY: key }, () =>
        preregister(loadBench(bench.config), quietMonitor()),
      );
    await expect(signIt()).rejects.toThrow("lacks this machine's key");
    bench.edit({ 'trusted-keys.yaml': `keys: [{ name: ci, key: '${publicKeyOf(key)}' }]` });
    await signIt();

    bench.edit(planOf({ top_p: 0.5 }));
    await expect(identify(bench)).rejects.toThrow('sampling.top_p: has changed since');
    await expect(signIt()).rejects.toThrow('sampling.top_p: has changed since');
    bench.edit(planOf());
    bench.configure({ sampling: { top_p: 0.5 } });
    await expect(identify(bench)).rejects.toThrow('is not signed itself');
    await signIt();
    const { arms } = await bench.published();
    expect(arms[0].registration.signature.public_key).toBe(publicKeyOf(key));

    const signed = readFileSync(join(bench.folder, 'plan.signed.json'), 'utf8');
    bench.edit({ 'plan.signed.json': signed.replace('"n": 3', '"n": 4') });
    await expect(identify(bench)).rejects.toThrow('plan.signed.json: has been changed');
    bench.edit({ 'plan.signed.json': signed, 'trusted-keys.yaml': 'keys: []' });
    await expect(identify(bench)).rejects.toThrow('is not a trusted key');
  });
});

describe('a campaign that departs from its design', () => {
  it.each([
    [{ conditions: ['c1', 'C0'] }, 'conditions: is C0, C1, and the bench has C0'],
    [{ languages: ['rust'] }, 'languages: is rust, and the bench has python'],
    [{ models: ['scripted', 'other'] }, 'models: is other, scripted, and the bench has scripted'],
    [{ toolchains: { python: '2.7' } }, 'toolchains.python: is 2.7, and this machine has'],
    [{ toolchains: { pyton: '3' } }, 'toolchains.pyton: is no language of the bench'],
    [{ tiers: ['T2'] }, 'tiers: is T2, and the bench has T3'],
    [{}, 'panel: is missing, and the digest of', { panel: 'panel.yaml' }],
    [{ panel: digestOf('other') }, 'panel: is another', { panel: 'panel.yaml' }],
  ])('%j is refused before any request, by the name of the field', async (...row) => {
    const [design, fault, more] = row;
    const files = { 'panel.yaml': 'schema_version: 1' };
    const bench = await scriptedBench(alwaysDoubles, { plan: { design }, files, ...more });
    await expect(bench.run()).rejects.toThrow(new RegExp(`plan.yaml:\\d+: design.${fault}`));
    expect(bench.requests).toEqual([]);
  });

  it('is refused if max_tokens would cut even a reference', async () => {
    const bench = await scriptedBench(alwaysDoubles, { sampling: { max_tokens: 4 } });
    await expect(bench.run()).rejects.toThrow(
      /plan.yaml:\d+: sampling.max_tokens: 4 is too few for an answer as long as \S+reference.py/,
    );
    expect(bench.requests).toEqual([]);
  });

  it('runs once it keeps to it', async () => {
    const design = {
      tiers: ['t3'],
      conditions: ['C0'],
      languages: ['Python'],
      models: ['Scripted'],
      toolchains: { Python: '3' },
    };
    const bench = await scriptedBench(alwaysDoubles, { plan: { design } });
    expect(await bench.run({ last: 'sample' })).toContain('6 replies');
  });
});
