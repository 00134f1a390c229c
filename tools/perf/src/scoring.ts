/** The score stage on a large campaign. */
import { loadBench, outputs } from '@langbench/campaign';
import { sum } from '@langbench/stats';
import type { Command } from 'commander';
import { largeRun } from './large-run';
import { measure, shownAs } from './measure';
import { stageAlone } from './stage';

async function timeScoring(config: string): Promise<void> {
  const measured = await measure(process.execPath, stageAlone('score', config));
  const { arms, estimands } = outputs.report.read(loadBench(config));
  const scored = sum(arms.filter(({ tier }) => tier !== 'T1').map(({ samples }) => samples));
  const tested = estimands.flatMap(({ claims }) => claims).filter(({ effect }) => effect);
  console.log(`${scored} verdicts and ${tested.length} claims: ${shownAs(measured)}`);
}

export function addScoring(program: Command, folder: string): void {
  program
    .command('score')
    .description('time the score stage, as a whole process, on variants of real replies')
    .argument('<config>', 'a bench.yaml whose campaign has run')
    .argument('[verdicts]', 'how many to score', Number, 1_000_000)
    .action((config: string, samples: number) =>
      timeScoring(largeRun(config, folder, { samples, joined: 1 })),
    );
}
