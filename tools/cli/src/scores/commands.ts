import { InvalidArgumentError, type Command } from 'commander';
import { actionsIn } from '../action';
import { benchCommand, TRUST, whole } from '../options';

const action = actionsIn(() => import('./actions'));

function wholeNumbers(text: string): number[] {
  const numbers = text.split(',').map(Number);
  if (numbers.every((k) => Number.isInteger(k) && k >= 1)) return [...new Set(numbers)];
  throw new InvalidArgumentError('Expected whole numbers from 1 up, such as 1,10.');
}

function share(isAllowed: (value: number) => boolean, range: string): (text: string) => number {
  return (text) => {
    const [, digits, percent] = /^\s*([^%\s]+)\s*(%?)\s*$/.exec(text) ?? [];
    const value = Number(digits) / (percent ? 100 : 1);
    if (isAllowed(value)) return value;
    throw new InvalidArgumentError(`Expected a share ${range}. Write ten points as 0.1 or 10%.`);
  };
}

const size = share((value) => value > 0 && value <= 1, 'above 0, up to 1');

function withLevels(command: Command): Command {
  const alpha = share((value) => value >= 1e-12 && value <= 0.5, 'from 1e-12 to 0.5');
  const power = share((value) => value >= 0.5 && value < 1, 'from 0.5, below 1');
  return command
    .option('--alpha <share>', 'the chance of any false finding', alpha, 0.05)
    .option('--power <share>', 'the chance of detecting a difference at the floor', power, 0.8)
    .option('--json', 'print one JSON object');
}

function addEvaluate(program: Command): void {
  program
    .command('evaluate')
    .description('score existing samples in the sandbox')
    .argument(
      '<samples>',
      "JSON lines of task_id and completion or solution, MultiPL-E's completions, or a folder",
    )
    .option(
      '--problems <file>',
      'HumanEval, HumanEval+, MultiPL-E, humaneval-vox or a folder of our problems',
    )
    .option(
      '--language <name>',
      'where the problems do not say: a name, or a YAML file with its commands',
    )
    .option(
      '--k <list>',
      'the k of each pass@k (default: those of 1,10,100 that the samples allow)',
      wholeNumbers,
    )
    .option(
      '--out <file>',
      'where each row goes with its verdict (default: <samples>_results.jsonl)',
    )
    .option('--timeout <seconds>', 'CPU time for one sample', Number, 3)
    .option('--memory <MB>', 'memory for one sample', Number, 400)
    .option('--no-cache', 'neither read nor keep cached verdicts')
    .option('--plain', 'give each sample a new sandbox and process: slow, and the same verdicts')
    .option('--json', 'print the scores as one JSON object')
    .action(action('evaluate'));
}

function addCompare(program: Command): void {
  withLevels(
    benchCommand(program, 'compare')
      .description('paired tests between arms, from per-problem results')
      .argument('<results...>', "evaluate's or human-eval's results, eval-arena's rows, or bundles")
      .option('--baseline <arm>', 'set each arm against this one only (default: every pair)')
      .option('--k <k>', 'compare pass@k', whole(1, 1_000_000), 1)
      .option('--seed <number>', 'for the bootstrap', whole(0, 2 ** 31 - 1), 0)
      .option(...TRUST, []),
  ).action(action('compare'));
}

function addPower(program: Command): void {
  withLevels(
    program
      .command('power')
      .description('how many problems a difference needs, or what a number of problems can detect')
      .option('--difference <share>', 'such as 0.1 or 10% (default: 5% to 20%)', size)
      .option(
        '--problems <count>',
        'give their floor, or with a difference, the power',
        whole(1, 1e6),
      )
      .option(
        '--reversals <share>',
        'the problems on which the worse arm does better',
        share((value) => value >= 0 && value <= 0.5, 'from 0 to 0.5'),
        0.05,
      )
      .option('--step <share>', "with several samples, how far a problem's rate moves", size, 1)
      .option('--claims <count>', 'how many claims share alpha', whole(1, 1e6), 1),
  ).action(action('power'));
}

export function addScoreCommands(program: Command): void {
  addEvaluate(program);
  addCompare(program);
  addPower(program);
}
