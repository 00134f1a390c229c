import { Option, type Command } from 'commander';
import { actionsIn } from '../action';
import { benchCommand, TRUST } from '../options';

const action = actionsIn(() => import('./actions'));

const BUNDLE = ['<bundle>', "a bundle's file, or the id of a run in the bench's store"] as const;

export function addRecordCommands(program: Command): void {
  benchCommand(program, 'history')
    .description('list the stored runs, newest first')
    .option('--json', 'print them as one JSON array')
    .action(action('history'));

  benchCommand(program, 'report')
    .description('make the HTML page and the Markdown summary of a bundle')
    .argument(...BUNDLE)
    .option('--out <folder>', "where to write them, under the run's id", '.')
    .action(action('report'));

  benchCommand(program, 'replay')
    .description("check a bundle's signature, and score its verdicts again")
    .argument(...BUNDLE)
    .option(...TRUST, [])
    .option('--verify', "also run its candidates again, on this machine's toolchains")
    .action(action('replay'));

  benchCommand(program, 'export')
    .description('print a table of the store')
    .argument(
      '[table]',
      'campaign, run, fingerprint, arm, problem, sample, repair or model_benchmark_results',
      'sample',
    )
    .addOption(new Option('--format <name>').choices(['csv', 'jsonl']).default('csv'))
    .action(action('exportTable'));

  benchCommand(program, 'import')
    .description('add bundles to the store, if the trust list has their keys')
    .argument('<bundles...>', 'files, or folders of them')
    .action(action('importBundles'));
}
