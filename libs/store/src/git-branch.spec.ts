import { execFileSync } from 'node:child_process';
import { closing } from '@langbench/files';
import { folderWith } from '@langbench/testing';
import { gitBranchStore } from '.';

const git = (cwd, ...args) => execFileSync('git', args, { cwd, encoding: 'utf8', stdio: 'pipe' });

it('keeps a bundle that GitHub would refuse in parts, and gives it back whole', async () => {
  const [server, workspace] = [folderWith(), folderWith()];
  git(server, 'init', '--bare');
  git(workspace, 'init');
  git(workspace, 'remote', 'add', 'origin', server);
  const open = () => gitBranchStore(workspace, { remote: 'origin', branch: 'results' });
  const run = { published_at: '2030-01-01T12:00:00.000Z', campaign_id: 'c-1', run_id: 'r-1' };
  const gzipped = Buffer.alloc(50 * 2 ** 20 + 3, 'abc');

  await closing(await open(), (writer) => writer.add({ run }, gzipped));
  const sizes = git(server, 'ls-tree', '--long', 'results').match(/\d+(?=\t)/g);
  expect(sizes.map(Number)).toEqual([50 * 2 ** 20, 3]);
  await closing(await open(), async (reader) => {
    expect(await reader.list()).toEqual([run]);
    expect(gzipped.equals(await reader.fetch(run))).toBe(true);
  });
});
