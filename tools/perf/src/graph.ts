/** Times a campaign that has many arms and nothing to do. */
import { join } from 'node:path';
import { packageFile, readText, writeText, yaml } from '@langbench/files';
import type { Command } from 'commander';
import { measure } from './measure';
import { starterWorkspace } from './workspace';

const REPEATS = 3;

/** The bench that `init` leaves, with its first recording under many names. */
async function timeGraph(root: string, count: number): Promise<void> {
  const config = starterWorkspace(root);
  const bench = yaml().parse(readText(config));
  const models = Array.from({ length: count }, (_, at) => ({ ...bench.models[0], id: `m${at}` }));
  const time = async (): Promise<string> => {
    const args = ['run', 'bench:campaign'];
    const { seconds } = await measure(packageFile('node_modules/.bin/nx'), args, { cwd: root });
    return `${seconds.toFixed(1)} s`;
  };
  for (const shares of [1, 4]) {
    writeText(config, yaml().stringify({ ...bench, models, shares }));
    const times = [];
    for (let run = 0; run <= REPEATS; run++) times.push(await time());
    const { arms } = JSON.parse(readText(join(root, 'bench/.langbench/stages/score/report.json')));
    const ids = new Set(arms.map(({ arm }: { arm: { id: string } }) => arm.id));
    console.log(
      `${ids.size} arms, shares: ${shares}. First ${times.shift()}, then ${times.join(', ')}`,
    );
  }
}

export function addGraph(program: Command, folder: string): void {
  program
    .command('graph')
    .description('time an unchanged campaign of many arms, whole and in shares')
    .argument('[models]', 'each has five arms, or three without Vox', Number, 10)
    .action((count: number) => timeGraph(folder, count));
}
