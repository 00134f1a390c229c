/** Takes a bench's replies elsewhere: as recordings to replay, or signed, for another host to verify. */
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readYaml, shown, writeJson, writeJsonLines } from '@langbench/files';
import {
  CheckFailure,
  ModelFacts,
  Preregistration,
  publicKeyOf,
  type Arm,
  type Monitor,
  type Reply,
} from '@langbench/records';
import {
  cardOf,
  cardOfRecording,
  isLive,
  writeHandover,
  type Card,
  type Recorded,
} from '@langbench/sampling';
import { signingKey } from '@langbench/store';
import { armRunsOf } from '../arms';
import { loadBench, type Bench } from '../bench';
import { GRAPH, type StageName } from '../graph';
import { outputs, type SampledArm } from '../outputs';
import { runStage } from '../run-stage';
import { problemsOf } from '../sources';
import { byModel } from './workload';

type Asked = Pick<Recorded, 'problem' | 'index' | 'request_digest'> & { reply?: Reply | null };

interface Sampled {
  id: string;
  card: Card | undefined;
  arms: [SampledArm, ...SampledArm[]];
  rows: Recorded[];
}

function askedOf(bench: Bench, arm: Arm, repaired: boolean): Asked[] {
  const samples = repaired ? armRunsOf(bench).find((run) => run.arm.id === arm.id)!.samples : [];
  return [
    ...outputs.draws(arm, 'samples').read(bench),
    ...outputs.draws(arm, 'greedy').read(bench),
    ...samples.flatMap(({ problem, index, repairs }) =>
      repairs.map(({ request_digest, reply }) => ({ problem, index, request_digest, reply })),
    ),
  ];
}

/** Samples the bench's live models. Feedback turns need verdicts, and so every stage before them. */
async function sampleLive(config: string, alone: boolean, monitor: Monitor): Promise<Sampled[]> {
  const bench = loadBench(config);
  const repaired = readYaml(bench.preregistration, Preregistration).sampling.feedback_turns > 0;
  const all = Object.keys(GRAPH) as StageName[];
  const needed: StageName[] = alone
    ? ['identity', 'sample']
    : ['identity', 'fingerprint', 'validate-refs', 'sample'];
  for (const stage of repaired ? all.slice(0, all.indexOf('feedback') + 1) : needed)
    await runStage(stage, { config, withoutToolchains: alone && !repaired }, monitor);

  const eligible = new Map(problemsOf(bench).map((one) => [one.id, one.trainingEligible]));
  const rowsOf = ({ arm }: SampledArm): Recorded[] =>
    askedOf(bench, arm, repaired).map(({ reply, ...place }) => {
      const { id, language, condition } = arm;
      if (reply)
        return {
          training_eligible: eligible.get(place.problem)!,
          language,
          condition,
          ...place,
          reply,
        };
      throw new CheckFailure(
        `${id} lacks replies, so it is not recorded; run again to ask for them`,
      );
    });
  return byModel(bench, outputs.sampledArms.read(bench).sampled).flatMap(({ model, arms }) =>
    isLive(model) ? { id: model.id, card: cardOf(model), arms, rows: arms.flatMap(rowsOf) } : [],
  );
}

/** Writes each live model's replies as a recording for the replay provider. */
export async function record(config: string, folder: string, monitor: Monitor): Promise<void> {
  for (const { id, card, rows } of await sampleLive(config, false, monitor)) {
    const file = join(folder, `${id}.jsonl`);
    writeJsonLines(file, rows);
    if (card) writeJson(cardOfRecording(file), card);
    else rmSync(cardOfRecording(file), { force: true });
    monitor.log(`Wrote ${shown(file)}`);
  }
}

/** Writes each live model's replies under this machine's signature. It runs none of them. */
export async function handOver(
  config: string,
  { host, out }: { host: string; out: string },
  monitor: Monitor,
): Promise<void> {
  const key = signingKey(loadBench(config).trust, monitor.log);
  for (const { id, card, arms, rows } of await sampleLive(config, true, monitor)) {
    const [{ settings_sent, seed_honoured, anchors, ...rest }] = arms;
    const file = join(out, `${id}.handover.json`);
    writeHandover(
      file,
      {
        facts: { ...ModelFacts.strip().parse(rest), host },
        conduct: { settings_sent, seed_honoured, anchors },
        ...(card?.training_syntax && { training_syntax: card.training_syntax }),
        replies: rows,
      },
      key,
    );
    monitor.log(`Wrote ${shown(file)}, from host ${host} with public key ${publicKeyOf(key)}`);
  }
}
