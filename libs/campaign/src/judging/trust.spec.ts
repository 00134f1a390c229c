import { packageFile, readText } from '@langbench/files';
import { folderWith, withEnv } from '@langbench/testing';
import { assertMayRun } from './trust';

it('with no sandbox, runs a shipped recording and no replies that only claim its digest', async () => {
  const [recording_sha256] = /\w{64}/.exec(readText(packageFile('fixtures/recordings/SHA256SUMS')));
  const run = (replayed) => () =>
    assertMayRun([{ arm: { replayed }, model_identity: { recording_sha256 } }]);
  await withEnv({ PATH: folderWith() }, () => {
    expect(run(true)).not.toThrow();
    expect(run(false)).toThrow('Model output runs only in a sandbox');
  });
});
