/** The subcommands that check the statistics. */
import type { Command } from 'commander';
import { measureCommand, shownAs } from '../measure';
import { againstLme4 } from './lme4';
import { printSimulations } from './simulations';

const CSV = "MultiPL-E's per-problem pass rates";

export function addStatistics(program: Command, folder: string): void {
  program
    .command('lme4')
    .description("the mixed model against R's lme4, which must be installed")
    .argument('[csv]', `${CSV}, to fit besides the generated designs`)
    .action((csv: string | undefined) => againstLme4(csv, folder));

  program
    .command('simulate')
    .description('how often intervals cover the truth, and tests find what is not there')
    .argument('[csv]', `${CSV}, to draw problems from besides the generated ones`)
    .option('--trials <count>', 'campaigns for each row', Number, 2000)
    .action((csv: string | undefined, { trials }: { trials: number }) =>
      printSimulations(csv, trials),
    );

  program
    .command('compare')
    .description('time langbench compare, as a whole process')
    .argument('<results...>')
    .action(async (files: string[]) => {
      console.log(shownAs(await measureCommand(['compare', ...files, '--json'])));
    });
}
