import { counted } from '@langbench/report';
import { outputs } from '../outputs';
import { eachScorecard } from '../results/scorecards';
import { reportOf } from '../results/scoring';
import type { Stage } from './stage';

export const score: Stage = async (bench, monitor) => {
  const { sampled, not_run } = outputs.sampledArms.read(bench);
  const circumstances = {
    ...outputs.campaign.read(bench),
    ...outputs.problemSet.read(bench),
    preregistration: outputs.preregistration.read(bench),
    languages: outputs.fingerprints.read(bench),
    conformance: outputs.conformance.read(bench),
    history: outputs.history.read(bench),
  };
  const coverage = outputs.coverage.read(bench);
  outputs.report.write(bench, reportOf(circumstances, eachScorecard(bench), { not_run, coverage }));
  monitor.log(`Scored ${counted(sampled.length, 'arm')}.`);
};
