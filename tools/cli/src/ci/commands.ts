import { MOST_SHARES } from '@langbench/campaign/graph';
import type { Command } from 'commander';
import { actionsIn } from '../action';
import { benchCommand, whole } from '../options';

const action = actionsIn(() => import('./actions'));

export function addCiCommands(program: Command): void {
  benchCommand(program, 'shares')
    .description('show how the arms and the spend cap are divided among jobs')
    .option('--json', "print only the shares' numbers, for a CI matrix")
    .action(action('shares'));

  benchCommand(program, 'share')
    .description('sample and verify one share of the arms, on the outputs of validate-refs')
    .argument('<number>', 'which share', whole(1, MOST_SHARES))
    .action(action('share'));

  benchCommand(program, 'join')
    .description(
      'score and publish the shares that are here; one that is not leaves a run incomplete',
    )
    .action(action('join'));

  benchCommand(program, 'publish-stops')
    .description('sign and store the stopped runs that a job with no key left')
    .action(action('publishStops'));

  benchCommand(program, 'dispatch')
    .description('in GitHub Actions, start the benchmark if identity found that a syntax moved')
    .argument('<workflow>', "the name of the benchmark workflow's file")
    .action(action('dispatch'));
}
