/**
 * Each folder is one heading of `--help`. Its commands.ts declares the commands, and imports no
 * library, so that help answers at once. Its actions.ts does their work.
 */
import { Command } from 'commander';
import { addBenchCommands } from './bench/commands';
import { addCiCommands } from './ci/commands';
import { addGateCommands } from './gates/commands';
import { addRecordCommands } from './records/commands';
import { addScoreCommands } from './scores/commands';
import { addTuningCommands } from './tuning/commands';

const program = new Command('langbench')
  .description(
    'Measures how well language models write a programming language.\nTo run a campaign: nx run bench:campaign',
  )
  .helpCommand(false)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

addScoreCommands(program.commandsGroup('Scores, with no workspace:'));
addBenchCommands(program.commandsGroup('Preparing a bench:'));
addRecordCommands(program.commandsGroup('Published runs:'));
addTuningCommands(program.commandsGroup('Fine-tuned models:'));
addCiCommands(program.commandsGroup('CI and many machines:'));
addGateCommands(program.commandsGroup('Verifier panels:'));

await program.parseAsync();
