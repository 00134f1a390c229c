/** The publish stage, and the commands that read what it stored, on a large campaign. */
import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadBench, runStage } from '@langbench/campaign';
import { filesUnder } from '@langbench/files';
import type { Command } from 'commander';
import { largeRun } from './large-run';
import { measure, measureCommand, shownAs } from './measure';
import { quiet, stageAlone } from './stage';

async function timeCommand(...args: string[]): Promise<void> {
  console.log(`${args[0]}: ${shownAs(await measureCommand(args))}`);
}

async function timePublishing(config: string, folder: string): Promise<void> {
  Object.assign(process.env, { VOX_DB_URL: '', XDG_CONFIG_HOME: folder });
  await runStage('score', { config }, quiet);
  for (const title of ['publish', 'publish, unchanged']) {
    const measured = await measure(process.execPath, stageAlone('publish', config));
    console.log(`${title}: ${shownAs(measured)}`);
  }
  const bundle = filesUnder(join(loadBench(config).state, 'bundles'))[0]!;
  await timeCommand('report', bundle, '--out', folder);
  await timeCommand('replay', bundle);
  await timeCommand('history', '--config', config);
  await timeCommand('export', '--config', config);
  const other = join(folder, 'other', 'bench.yaml');
  mkdirSync(dirname(other));
  copyFileSync(config, other);
  await timeCommand('import', bundle, '--config', other);
  console.log(`The bundle takes ${(statSync(bundle).size / 2 ** 20).toFixed(0)} MB.`);
}

export function addPublishing(program: Command, folder: string): void {
  program
    .command('publish')
    .description('time publishing a run and reading it back, as whole processes')
    .argument('<config>', 'a bench.yaml whose campaign has run')
    .argument(
      '[samples]',
      'how many the run has, each with four real replies joined into one',
      Number,
      10_000,
    )
    .action((config: string, samples: number) =>
      timePublishing(largeRun(config, folder, { samples, joined: 4 }), folder),
    );
}
