import { benchFiles, benchIn, langbench, preregistration, withEnv } from '@langbench/testing';
import { stringify } from 'yaml';

/** Its model is replayed, so it could do without any other toolchain. */
function benchBuilding(language) {
  const models = [{ id: 'recorded', provider: 'replay', recording: 'replies.jsonl' }];
  return benchIn({
    ...benchFiles('', { build: 'compiler:build', languages: [language], models }),
    'plan.yaml': stringify({ ...preregistration(), language: language.name }),
    'replies.jsonl': '',
  });
}

describe('a compiler that the workspace builds', () => {
  it.each([
    ['vox', 'VOX_BIN'],
    ['python', 'PYTHON_BIN'],
    ['typescript', 'TYPESCRIPT_PATH'],
    ['rust', 'RUSTC_BIN'],
  ])('is neither done without nor replaced by an installed %s', async (name, variable) => {
    const identify = () => benchBuilding({ name }).run({ last: 'identity' });
    await expect(withEnv({ [variable]: '' }, identify)).rejects.toThrow(
      `${variable} is not set. Set it to what compiler:build builds`,
    );
  });

  it('is a fault until it is built, and the doctor says how', async () => {
    const { folder } = benchBuilding({ name: 'vox' });
    const env = { VOX_BIN: 'target/release/vox' };
    const { stdout } = await langbench(['doctor'], { cwd: folder, env });
    expect(stdout).toMatch(/^fault +vox: VOX_BIN .*`nx run compiler:build`/m);
  });
});
