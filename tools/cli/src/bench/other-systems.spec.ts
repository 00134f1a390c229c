import { join } from 'node:path';
import { alwaysDoubles, folderWith, langbench, scriptedBench } from '@langbench/testing';

// Only the name of the system is changed, in every thread: the programs are this machine's.
const pretence = "Object.defineProperty(process, 'platform', { value: 'darwin' });";
const env = { NODE_OPTIONS: `--require ${join(folderWith({ 'as.cjs': pretence }), 'as.cjs')}` };

describe('on a system that is not Linux', () => {
  it('references are validated and a model is sampled', async () => {
    const bench = await scriptedBench(alwaysDoubles, { sampling: { feedback_turns: 1 } });
    const { stderr, exitCode } = await langbench(
      ['record', '--config', bench.config, '--out', folderWith()],
      {
        env,
      },
    );
    expect(stderr).toMatch(/Every reference passes[^]*6 replies/);
    expect(stderr).toMatch(/only in a sandbox.*Linux VM or WSL 2.*hand-over/);
    expect(exitCode).toBe(1);
  });

  it('a reference that never ends is stopped', async () => {
    const bench = await scriptedBench(alwaysDoubles, { sampling: { feedback_turns: 1 } });
    bench.edit({ 'problems/double/reference.py': 'def double(n):\n    while True: pass\n' });
    const { stderr } = await langbench(
      ['record', '--config', bench.config, '--out', folderWith()],
      { env },
    );
    expect(stderr).toMatch(/double\/reference.py.*timeout.*waited/);
  });
});
