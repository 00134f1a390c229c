import type { Problem } from '@langbench/corpus';
import type { Cutoff, Draw, Sample, Turn } from '@langbench/records';
import { counted } from '@langbench/report';
import { isSettled } from '@langbench/verify';
import { problemsById, judge } from '../judging/judge';
import { bestIsolation, toolchainsOf, withVerifier } from '../judging/machine';
import { assertMayRun } from '../judging/trust';
import { outputs } from '../outputs';
import { provenanceIn } from '../results/provenance';
import { keepArmRun } from '../results/scorecards';
import { askForRetry } from '../retry';
import { problemsOf } from '../sources';
import { syntaxDrifts } from '../tuning/drift';
import type { Stage } from './stage';

/** No date means unknown, never clean. */
function isFresh({ contaminated, authorship }: Problem, cutoff: Cutoff | null): boolean | null {
  if (contaminated) return false;
  return authorship && cutoff && authorship.addedAt > cutoff.date;
}

function sampleOf({ index }: Draw, turn: Turn, problem: Problem, cutoff: Cutoff | null): Sample {
  const { id, tier, contaminated } = problem;
  const fresh = isFresh(problem, cutoff);
  return { problem: id, index, tier, contaminated, fresh, ...turn, repairs: [] };
}

export const verify: Stage = (bench, monitor) =>
  withVerifier(bench, monitor, async (verifier) => {
    const { sampled } = outputs.sampledArms.read(bench);
    const isolation = bestIsolation(bench);
    assertMayRun(sampled);
    const corpus = problemsOf(bench);
    const toolchains = await toolchainsOf(bench);
    const askedConfidence = outputs.preregistration.read(bench).sampling.stated_confidence;
    const drifts = await syntaxDrifts(bench, sampled, toolchains, monitor);
    const provenanceOf = await provenanceIn(bench, corpus);

    const byLanguage = await Promise.all(
      toolchains.map(async (toolchain) => {
        const { name } = toolchain.settings;
        const arms = sampled.filter(({ arm }) => arm.language === name);
        const count = (total: number) => monitor.count(`Verifying ${name}`, total);
        const judging = {
          venue: { toolchain, isolation },
          verifier,
          corpus,
          askedConfidence,
          count,
        };
        const draws = (['samples', 'greedy'] as const).flatMap((run) =>
          arms.map(({ arm }) => outputs.draws(arm, run).read(bench)),
        );
        const turns = await judge(draws, judging);
        const problems = problemsById(judging);
        for (const [index, one] of arms.entries()) {
          const samplesOf = (group: number): Sample[] =>
            draws[group]!.map((draw, at) =>
              sampleOf(draw, turns[group]![at]!, problems.get(draw.problem)!, one.cutoff),
            );
          const samples = samplesOf(index);
          const greedy = samplesOf(arms.length + index);
          keepArmRun(bench, 'verify', {
            ...one,
            syntax_drift: drifts.get(one.arm.model) ?? null,
            isolation,
            ...provenanceOf(one, toolchain, [...samples, ...greedy]),
            samples,
            greedy,
          });
        }
        return turns.flat();
      }),
    );

    const turns = byLanguage.flat();
    if (turns.some((turn) => turn.candidate && !isSettled(turn.verdict)))
      askForRetry(bench, 'verify');
    const how =
      isolation === 'bubblewrap' ? 'in the sandbox' : 'under limits alone, with no sandbox';
    monitor.log(
      `${counted(turns.length, 'verdict')}; ${counted(verifier.executed, 'program')} run now, ${how}.`,
    );
  });
