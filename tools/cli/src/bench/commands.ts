import type { Command } from 'commander';
import { actionsIn } from '../action';
import { benchCommand, loadEnvFiles } from '../options';

const action = actionsIn(() => import('./actions'));

export function addBenchCommands(program: Command): void {
  program
    .command('doctor')
    .description('check toolchains, sandbox, keys and endpoints, and say how to mend each')
    .option('--config <files...>', 'a bench.yaml, or several (default: those here or just below)')
    .hook('preAction', loadEnvFiles)
    .action(action('doctor'));

  benchCommand(program, 'fill')
    .description("write a problem's missing expected values, where all its references agree")
    .argument('<problems...>', "each problem's folder, or its id in the bench")
    .option('--overwrite', 'also replace values that the references contradict')
    .action(action('fill'));

  benchCommand(program, 'dry-run')
    .description('show the calls, tokens and cost that sampling would need; asks no model')
    .option('--json', 'print them as one JSON object')
    .action(action('dryRun'));

  benchCommand(program, 'keygen')
    .description("make a signing key, and add it to the bench's trust list")
    .argument('<name>', 'the person, host or CI that will hold it')
    .option('--print', "print a new secret key, for CI's secrets, and keep it nowhere")
    .option('--rotate', 'retire the key that has this name now')
    .action(action('keygen'));

  benchCommand(program, 'preregister')
    .description('sign the preregistration for every machine that trusts this key')
    .action(action('preregister'));

  benchCommand(program, 'record')
    .description("sample a bench's live models, and save their replies for the replay provider")
    .requiredOption('--out <folder>', 'where to write one recording for each model')
    .action(action('record'));
}
