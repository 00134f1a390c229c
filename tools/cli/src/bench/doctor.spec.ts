import { alwaysDoubles, DEAR, langbench, scriptedBench } from '@langbench/testing';

describe('langbench doctor', () => {
  it('passes a sound bench, and asks its model nothing', async () => {
    const bench = await scriptedBench(alwaysDoubles, { pages: { '/v1/models': { data: [] } } });
    const { stdout, exitCode } = await langbench(['doctor', '--config', bench.config], {
      env: { CI: '' },
    });
    expect(stdout).toMatch(/^ok +python: 3\.[^]*^note +signing key[^]*^ok +model scripted/m);
    expect([exitCode, bench.requests]).toEqual([0, []]);
  });

  it('does not show a key that was pasted on two lines', async () => {
    const bench = await scriptedBench(alwaysDoubles, { models: [{ apiKeyEnv: 'BROKEN_KEY' }] });
    const env = { BROKEN_KEY: 'sk-s3cret\nrest' };
    const { stdout } = await langbench(['doctor'], { cwd: bench.folder, env });
    expect(stdout).not.toContain('s3cret');
    expect(stdout).toMatch(/^fault +model scripted: .*BROKEN_KEY/m);
  });

  it('names every fault at once, each with its remedy', async () => {
    const bench = await scriptedBench(alwaysDoubles, {
      pages: { '/v1/models': () => [401, {}] },
      languages: ['vox', { name: 'python', version: '2.7' }],
      models: [{ id: 'keyless', apiKeyEnv: 'UNSET_KEY', pricing: DEAR }, { id: 'refused' }],
    });
    const gone = await scriptedBench(alwaysDoubles);
    gone.server.close();
    const { stdout, exitCode } = await langbench(
      ['doctor', '--config', bench.config, gone.config],
      {
        env: { VOX_BIN: '/nowhere' },
      },
    );
    const faults = stdout.split('\n').filter((line) => line.startsWith('fault'));
    expect(faults).toEqual(
      expect.arrayContaining(
        [
          /needs maxSpendUsd/,
          /vox: .*VOX_BIN/,
          /python: .*change the pin/,
          /keyless: .*UNSET_KEY/,
          /refused: .*401\. Put a valid key/,
          /scripted: .*Start the server/,
        ].map((pattern) => expect.stringMatching(pattern)),
      ),
    );
    expect(exitCode).toBe(1);
  });
});
