/** Compiler-feedback turns: a model is shown why its code did not compile, and answers again. */
import { languageOf } from '@langbench/languages';
import type { ArmRun, Monitor, Sample, Turn, Verdict } from '@langbench/records';
import { counted } from '@langbench/report';
import {
  askFor,
  drawOf,
  feedbackFor,
  openingFor,
  SPEND_CAP_HIT,
  type Ask,
  type Source,
} from '@langbench/sampling';
import { isSettled } from '@langbench/verify';
import type { Bench } from '../bench';
import { problemsById, judge, type Judging } from '../judging/judge';
import { bestIsolation, toolchainOf, toolchainsOf, withVerifier } from '../judging/machine';
import { outputs } from '../outputs';
import { keepArmRun } from '../results/scorecards';
import { askForRetry } from '../retry';
import { problemsOf } from '../sources';
import { byModel, sourceOf, withSampler, wordingOf } from './workload';

interface Rejected {
  sample: Sample;
  diagnostics: string;
}

const lastTurn = (sample: Sample): Turn => sample.repairs.at(-1) ?? sample;
const isRejected = (verdict: Verdict): boolean => /^(parse|check)_error$/.test(verdict.class);

/**
 * Any other verdict comes from the cases, and even "wrong" would tell of them. Assert-style tests
 * are compiled with the candidate and diagnostics may quote them, so such a candidate is compiled
 * again beside our control program and its tests.
 */
async function rejectedAmong(samples: readonly Sample[], judging: Judging): Promise<Rejected[]> {
  const problems = problemsById(judging);
  const { controls } = languageOf(judging.venue.toolchain.settings);
  const rejected = samples.filter((sample) => isRejected(lastTurn(sample).verdict));
  const tested = rejected.filter(
    ({ problem }) => problems.get(problem)!.oracle.style === 'asserts',
  );
  const oracle = {
    style: 'asserts',
    entryPoint: 'probe_twice',
    reference: controls.good,
    tests: controls.tests ?? '',
  } as const;
  const alone = await judging.verifier.verify(
    judging.venue,
    tested.map((sample) => ({
      code: `${lastTurn(sample).candidate!.code}\n${controls.good}`,
      oracle,
    })),
  );
  const untested = new Map(tested.map((sample, index) => [sample, alone[index]!]));
  return rejected.flatMap((sample) => {
    const verdict = untested.get(sample) ?? lastTurn(sample).verdict;
    return isRejected(verdict) ? [{ sample, diagnostics: verdict.detail }] : [];
  });
}

async function repairArm(
  bench: Bench,
  run: ArmRun,
  source: Source,
  judging: Judging,
): Promise<void> {
  const { sampling } = outputs.preregistration.read(bench);
  const wording = wordingOf(bench, run);
  const problems = problemsById(judging);
  function askOf({ sample, diagnostics }: Rejected): Ask {
    const shown = [...sample.repairs.map((repair) => repair.diagnostics), diagnostics];
    const turns = [sample, ...sample.repairs].map(({ reply }, index) => ({
      reply: reply!.text,
      feedback: feedbackFor(shown[index]!, wording),
    }));
    const prompt = openingFor(problems.get(sample.problem)!, wording);
    return askFor(sample, { prompt, turns }, sampling);
  }

  let open = run.samples;
  for (let turn = 0; turn < sampling.feedback_turns && open.length > 0; turn++) {
    const rejected = await rejectedAmong(open, judging);
    const asks = rejected.map(askOf);
    await source.fetch(asks, judging.count?.(asks.length));
    const [turns] = await judge([asks.map((ask) => drawOf(ask, source.answer(ask)))], judging);
    for (const [index, { sample, diagnostics }] of rejected.entries())
      sample.repairs.push({ diagnostics, ...turns![index]! });
    open = rejected.map(({ sample }) => sample);
  }
}

export async function repairArms(bench: Bench, monitor: Monitor): Promise<void> {
  const runs = outputs.sampledArms
    .read(bench)
    .sampled.map(({ arm }) => outputs.armRun(arm).read(bench));
  const wanted = byModel(bench, runs);
  const corpus = problemsOf(bench);
  const toolchains = await toolchainsOf(bench);
  const askedConfidence = outputs.preregistration.read(bench).sampling.stated_confidence;

  await withVerifier(bench, monitor, (verifier) =>
    withSampler(bench, wanted, monitor, (sampler) =>
      Promise.all(
        wanted.flatMap(({ model, arms }) => {
          const source = sourceOf(bench, model, arms[0], sampler);
          return arms.map((run) => {
            const toolchain = toolchainOf(run.arm.language, toolchains)!;
            return repairArm(bench, run, source, {
              venue: { toolchain, isolation: bestIsolation(bench) },
              verifier,
              corpus,
              askedConfidence,
              count: (total) => monitor.count(`Repairing ${run.arm.id}`, total),
            });
          });
        }),
      ),
    ),
  );

  for (const run of runs) {
    const repairs = run.samples.flatMap((sample) => sample.repairs);
    run.spend_cap_hit ||= repairs.some(({ verdict }) => verdict.detail === SPEND_CAP_HIT);
    keepArmRun(bench, 'feedback', run);
    if (!run.arm.replayed && !repairs.every(({ verdict }) => isSettled(verdict)))
      askForRetry(bench, 'feedback');
    const passed = repairs.filter(({ verdict }) => verdict.class === 'pass').length;
    monitor.log(`${run.arm.id}: ${counted(repairs.length, 'feedback turn')}, ${passed} passing.`);
  }
}
