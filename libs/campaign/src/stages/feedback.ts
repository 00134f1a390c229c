import { outputs } from '../outputs';
import type { Stage } from './stage';

export const feedback: Stage = async (bench, monitor) => {
  if (outputs.preregistration.read(bench).sampling.feedback_turns === 0) return;
  await (await import('../asking/repairs')).repairArms(bench, monitor);
};
