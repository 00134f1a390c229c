/** What the stages before `score` would leave of a large campaign, made from a real one's. */
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { keepArmRun, loadBench, outputs } from '@langbench/campaign';
import { writeJson } from '@langbench/files';
import {
  generateSecretKey,
  sign,
  type ArmRun,
  type Condition,
  type Sample,
} from '@langbench/records';
import { logistic, seeded } from '@langbench/stats';

const N = 20;
const MODELS = ['base', 'tuned', 'third', 'fourth'];
const CONDITIONS: Condition[] = ['C0', 'C1', 'C3'];

export interface Size {
  samples: number;
  /** How many real replies, and their programs, are joined to make one. */
  joined: number;
}

const random = seeded(1);
const anyOf = <T>(pool: readonly T[]): T => pool[Math.floor(random() * pool.length)]!;
const spread = (width: number): number => width * (random() - random());

/** No two have the same reply or program, and what a diagnostic quotes differs by problem. */
function sampleLike(like: Sample, others: Sample[], problem: string, index: number): Sample {
  const { reply, candidate, verdict } = like;
  const textOf = (part: (one: Sample) => string | undefined): string =>
    [...[like, ...others].map(part), `${problem}_${index}`].join('\n');
  return {
    ...like,
    problem,
    index,
    fresh: true,
    reply: reply && { ...reply, text: textOf((one) => one.reply?.text) },
    candidate: candidate && { ...candidate, code: textOf((one) => one.candidate?.code) },
    verdict: { ...verdict, detail: verdict.detail.replace(/['"`]/, `$&${problem}`) },
  };
}

/** Each problem has a difficulty, which varies by arm. Truncated replies would void the claims. */
function samplesLike(kin: ArmRun[], difficulties: Map<string, number>, joined: number): Sample[] {
  const real = kin.flatMap(({ samples }) => samples);
  const passes = real.filter(({ verdict }) => verdict.class === 'pass');
  const misses = real.filter(({ verdict }) => !['pass', 'truncated'].includes(verdict.class));
  const skill = spread(1.5);
  return [...difficulties].flatMap(([problem, difficulty]) => {
    const chance = logistic(skill - difficulty + spread(2));
    return Array.from({ length: N }, (_, index) => {
      const others = Array.from({ length: joined - 1 }, () => anyOf(real));
      return sampleLike(anyOf(random() < chance ? passes : misses), others, problem, index);
    });
  });
}

/** Gives the new bench.yaml. Later stages read only outputs, so what it names need not exist. */
export function largeRun(source: string, folder: string, { samples, joined }: Size): string {
  const real = loadBench(source);
  const config = join(folder, 'bench.yaml');
  writeJson(config, { problems: '.', preregistration: '.', panel: '.', languages: real.languages });
  const bench = loadBench(config);
  cpSync(join(real.state, 'stages'), join(bench.state, 'stages'), { recursive: true });

  const plan = outputs.preregistration.read(real);
  const preregistration = { ...plan, sampling: { ...plan.sampling, n: N, feedback_turns: 0 } };
  outputs.preregistration.write(bench, preregistration);
  const signed_at = new Date().toISOString();
  const signature = sign({ preregistration, signed_at }, generateSecretKey());

  const { sampled: realArms } = outputs.sampledArms.read(real);
  const languages = [...new Set(realArms.map(({ arm }) => arm.language))];
  const set = outputs.problemSet.read(real);
  const length = Math.ceil(samples / (N * MODELS.length * languages.length * CONDITIONS.length));
  const problems = Array.from({ length }, (_, at) => ({
    ...set.problems[at % set.problems.length]!,
    id: `p${at}`,
    training_eligible: false,
    anchor: at < 20,
  }));
  outputs.problemSet.write(bench, { ...set, problems });
  const difficulties = new Map(problems.map(({ id }) => [id, spread(4)]));

  const sampled = languages.flatMap((language) => {
    const arms = realArms.filter(({ arm }) => arm.language === language);
    const kin = arms.map(({ arm }) => outputs.armRun(arm).read(real));
    const tasks = Object.values(kin[0]!.prompts.tasks);
    return MODELS.flatMap((model) =>
      CONDITIONS.map((condition) => {
        const own = {
          arm: { ...arms[0]!.arm, id: [model, language, condition].join('.'), model, condition },
          base: model === 'tuned' ? 'base' : null,
          registration: { signed_at, signature },
        };
        keepArmRun(bench, 'verify', {
          ...kin[0]!,
          ...own,
          prompts: {
            context: '',
            tasks: Object.fromEntries(problems.map(({ id }) => [id, anyOf(tasks)])),
          },
          samples: samplesLike(kin, difficulties, joined),
        });
        return { ...arms[0]!, ...own };
      }),
    );
  });
  outputs.sampledArms.write(bench, { sampled, not_run: [] });
  return config;
}
