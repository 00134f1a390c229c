import type { CardOptions } from '@langbench/campaign';
import { InvalidArgumentError, type Command } from 'commander';
import { actionsIn } from '../action';
import { benchCommand } from '../options';

const action = actionsIn(() => import('./actions'));

function atRevision(text: string): CardOptions['base'] {
  const [, id, revision] = /^([^@\s]+)@(\S+)$/.exec(text) ?? [];
  if (id && revision) return { id, revision };
  throw new InvalidArgumentError('Expected an id and a revision, such as Qwen/Qwen3-8B@b968826.');
}

export function addTuningCommands(program: Command): void {
  benchCommand(program, 'training-set')
    .description("write the training-eligible problems as chats, in the campaign's own words")
    .requiredOption('--out <file>', 'where to write them, as JSON Lines')
    .option('--language <name>', "the language of the replies (default: the bench's first)")
    .action(action('trainingSet'));

  program
    .command('leakage')
    .description('search training data for held-out problems')
    .argument('<training...>', 'files or folders of JSON lines or text, gzipped or not')
    .requiredOption('--problems <corpus...>', 'the corpora whose held-out problems to look for')
    .option('--ngram <words>', 'how many words in a row must match', Number, 8)
    .option(
      '--max-overlap <share>',
      'how much of a statement or reference one passage may hold',
      Number,
      0.3,
    )
    .option('--json', 'print the leaks as one JSON object')
    .action(action('leakage'));

  benchCommand(program, 'card')
    .description('write the card without which a fine-tuned model is not scored')
    .argument('<adapter>', 'the file of weights that will be served')
    .requiredOption('--base <id@revision>', 'the model that it was trained from', atRevision)
    .requiredOption('--training-data <paths...>', 'the files or folders that it was trained on')
    .option('--language <name>', "the language that it was trained on (default: the bench's first)")
    .option('--training-manifest <file>', '(default: training_manifest.json, beside the adapter)')
    .option('--out <file>', '(default: adapter_card.json, beside the adapter)')
    .action(action('card'));

  benchCommand(program, 'hand-over')
    .description("sample a bench's live models, and sign their replies for another host to verify")
    .requiredOption('--host <name>', 'what the record calls this machine')
    .requiredOption('--out <folder>', 'where to write one file for each model')
    .action(action('handOver'));
}
