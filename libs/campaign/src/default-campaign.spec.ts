import { appendFileSync, cpSync, existsSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile } from '@langbench/files';
import { locatePython } from '@langbench/sandbox';
import { folderWith, quietMonitor } from '@langbench/testing';
import { GRAPH, replay, runStage } from '.';

process.env.XDG_CONFIG_HOME = folderWith();
await locatePython();

const original = { ...process.env };
afterEach(() => Object.assign(process.env, original));

/** Leaves nothing on PATH but these programs. */
function keepOnly(...programs) {
  const PATH = folderWith();
  const folders = original.PATH.split(':');
  for (const name of programs) {
    const found = folders.find((folder) => existsSync(join(folder, name)));
    symlinkSync(join(found, name), join(PATH, name));
  }
  Object.assign(process.env, { PATH, VOX_BIN: '' });
}

/** With just two problems that have recorded replies. The README's test runs them all. */
function copyOfFixtures() {
  const root = folderWith();
  const isSpare = (path) => /problems\/(?!rain-barrel$|locker-fee$)[a-z\d-]+$/.test(path);
  for (const name of ['fixtures', 'contracts', 'docs', 'README.md']) {
    cpSync(packageFile(name), join(root, name), {
      recursive: true,
      filter: (path) => !path.endsWith('.langbench') && !isSpare(path),
    });
  }
  return join(root, 'fixtures');
}

async function runOf(fixtures) {
  for (const stage of Object.keys(GRAPH).filter((name) => name !== 'marginal'))
    await runStage(stage, { config: join(fixtures, 'bench/bench.yaml') }, quietMonitor());
  const bundles = join(fixtures, 'bench/.langbench/bundles');
  return replay(join(bundles, readdirSync(bundles)[0]), []);
}

describe('the default campaign', () => {
  it('lists a missing language as not run, with the way to get it', async () => {
    keepOnly('true', 'bwrap');
    const { report, arms } = await runOf(copyOfFixtures());
    expect(report.not_run.map(({ reason }) => /VOX_BIN|RUSTC_BIN/.exec(reason)?.[0])).toEqual([
      'VOX_BIN',
      'VOX_BIN',
      'RUSTC_BIN',
      'VOX_BIN',
      'VOX_BIN',
      'RUSTC_BIN',
    ]);
    expect(arms.map(({ isolation }) => isolation)).toEqual(Array(4).fill('bubblewrap'));
  });

  it('runs without a sandbox, and says so in its record', async () => {
    keepOnly('true');
    const { arms } = await runOf(copyOfFixtures());
    expect(arms.map(({ isolation }) => isolation)).toEqual(Array(4).fill('limits'));
  });

  it('does not once a recording has been changed', async () => {
    keepOnly('true');
    const fixtures = copyOfFixtures();
    appendFileSync(join(fixtures, 'recordings/smollm2-360m.jsonl'), '\n');
    await expect(runOf(fixtures)).rejects.toThrow('Model output runs only in a sandbox');
  });
});
