/** IDKMesh's three commands, with its flags, messages and exit codes. */
import { InvalidArgumentError, type Command } from 'commander';
import type { AuditFlags, MarginalFlags, ReportFlags } from './actions';

const actions = (): Promise<typeof import('./actions')> => import('./actions');

const DEFAULTS = {
  bootstrapReplicates: '2000',
  bootstrapSeed: '0',
  bootstrapConfidenceLevel: 0.95,
};

function integer(text: string): string {
  if (/^\s*[+-]?\d+\s*$/.test(text)) return String(BigInt(text));
  throw new InvalidArgumentError('Expected an integer.');
}

const collect = (id: string, earlier: string[] = []): string[] => [...earlier, id];

function withReport(command: Command): Command {
  return command
    .option('--out <file>', 'where the JSON report goes (default: standard output)')
    .option('--pretty', 'indent the JSON');
}

function overMatrix(command: Command): Command {
  const { bootstrapReplicates, bootstrapSeed, bootstrapConfidenceLevel } = DEFAULTS;
  return withReport(command)
    .argument('<matrix>', "each verifier's verdict on each row, with the ground truth")
    .option('--bootstrap', 'add intervals from resampling rows')
    .option('--bootstrap-replicates <count>', 'from 100 to 100000', integer, bootstrapReplicates)
    .option('--bootstrap-seed <integer>', 'for the resamples', integer, bootstrapSeed)
    .option('--bootstrap-confidence-level <share>', 'below 1', Number, bootstrapConfidenceLevel)
    .hook('preAction', () => {
      const flags = command.opts();
      if (
        !flags['bootstrap'] &&
        Object.entries(DEFAULTS).some(([key, usual]) => flags[key] !== usual)
      )
        command.error('error: the --bootstrap-* options have no effect alone; add --bootstrap');
    });
}

export function addGateCommands(program: Command): void {
  overMatrix(program.command('gate-audit'))
    .description('how many independent votes a panel of verifiers is worth')
    .option('--markdown <file>', 'also write a summary')
    .action(async (matrix: string, flags: AuditFlags) =>
      (await actions()).auditCommand(matrix, flags),
    );

  overMatrix(program.command('gate-marginal'))
    .description('what each further verifier would add to a panel')
    .requiredOption('--current <id>', 'a verifier on the panel; repeat for more', collect)
    .option('--candidate <id>', 'one that might join; repeat for more (default: the rest)', collect)
    .action(async (matrix: string, flags: MarginalFlags) =>
      (await actions()).marginalCommand(matrix, flags),
    );

  withReport(program.command('gate-marginal-benchmark'))
    .description('pick a verifier by five rules, and measure each pick on held-out rows')
    .argument('<config>', 'names the design and holdout matrices, and the verifiers')
    .action(async (config: string, flags: ReportFlags) =>
      (await actions()).benchmarkCommand(config, flags),
    );
}
