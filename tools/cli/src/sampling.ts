import { InvalidArgumentError, type Command } from 'commander';
import type { CardOptions, TrainingSetOptions } from '@langbench/campaign';

const commands = (): Promise<typeof import('./sampling-commands')> => import('./sampling-commands');

const CONFIG = ['<config>', 'a file in the format of bench.yaml'] as const;

function atRevision(text: string): CardOptions['base'] {
  const [, id, revision] = /^([^@\s]+)@(\S+)$/.exec(text) ?? [];
  if (id && revision) return { id, revision };
  throw new InvalidArgumentError('Expected an id and a revision, such as Qwen/Qwen3-8B@b968826.');
}

export function addSamplingCommands(program: Command): void {
  program
    .command('dry-run')
    .description('show the calls, tokens and cost that sampling would need; asks no model')
    .argument(...CONFIG)
    .option('--json', 'print them as one JSON object')
    .action(async (config: string, { json }: { json?: boolean }) =>
      (await commands()).dryRunCommand(config, json),
    );

  program
    .command('record')
    .description("sample a bench's live models, and save their replies for the replay provider")
    .argument(...CONFIG)
    .requiredOption('--out <folder>', 'where to write one recording for each model')
    .action(async (config: string, { out }: { out: string }) =>
      (await commands()).recordCommand(config, out),
    );

  program
    .command('hand-over')
    .description("sample a bench's live models, and sign their replies for another host to verify")
    .argument(...CONFIG)
    .requiredOption('--host <name>', 'what the record calls this machine')
    .requiredOption('--out <folder>', 'where to write one file for each model')
    .action(async (config: string, flags: { host: string; out: string }) =>
      (await commands()).handOverCommand(config, flags),
    );

  program
    .command('training-set')
    .description("write the training-eligible problems as chats, in the campaign's own words")
    .requiredOption('--bench <config>', 'the bench.yaml that names the problems')
    .requiredOption('--out <file>', 'where to write them, as JSON Lines')
    .option('--language <name>', "the language of the replies (default: the bench's first)")
    .action(async (flags: TrainingSetOptions) => (await commands()).trainingSetCommand(flags));

  program
    .command('card')
    .description('write the card without which a fine-tuned model is not scored')
    .argument('<adapter>', 'the file of weights that will be served')
    .requiredOption('--base <id@revision>', 'the model that it was trained from', atRevision)
    .requiredOption('--training-data <paths...>', 'the files or folders that it was trained on')
    .requiredOption('--bench <config>', "the bench.yaml that gives the syntax's fingerprint")
    .option('--language <name>', "the language that it was trained on (default: the bench's first)")
    .option('--training-manifest <file>', '(default: training_manifest.json, beside the adapter)')
    .option('--out <file>', '(default: adapter_card.json, beside the adapter)')
    .action(async (adapter: string, flags: Omit<CardOptions, 'adapter'>) =>
      (await commands()).cardCommand({ ...flags, adapter }),
    );
}
