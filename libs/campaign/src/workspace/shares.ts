/** Spreads a campaign's arms over jobs, and gathers what they found. */
import { cpSync, existsSync } from 'node:fs';
import { readJson, readText, shown, writeJson } from '@langbench/files';
import { CheckFailure, InputError, sha256, type ArmNotRun, type Monitor } from '@langbench/records';
import { counted } from '@langbench/report';
import { costOf, isLive } from '@langbench/sampling';
import { z } from 'zod';
import { BYTES_PER_TOKEN, byModel } from '../asking/workload';
import { loadBench, type Bench, type Share } from '../bench';
import { ARM_STAGES, SHARE_READS, shareName } from '../graph';
import { clearOutputs, outputPath, outputs } from '../outputs';
import { publishStops, stopsFolder } from '../results/stop';
import { runStage } from '../run-stage';

/** Arms that one job must run, and about the most that one reply in each of them can cost. */
interface Lot {
  arms: string[];
  usd: number;
}

/** A live model stays on one machine, which checks its anchors once and keeps to its rate limit. */
function lotsOf(bench: Bench): Lot[] {
  const { max_tokens } = outputs.preregistration.read(bench).sampling;
  return byModel(bench, outputs.arms.read(bench).planned).flatMap(({ model, arms }) => {
    if (!isLive(model)) return arms.map(({ arm }) => ({ arms: [arm.id], usd: 0 }));
    const costs = arms.map(({ context_characters }) =>
      model.pricing ? costOf(model.pricing, context_characters / BYTES_PER_TOKEN, max_tokens) : 0,
    );
    return { arms: arms.map(({ arm }) => arm.id), usd: costs.reduce((sum, usd) => sum + usd) };
  });
}

/** Each lot goes to the share with the fewest arms so far. The cap is divided by likely cost. */
function deal(bench: Bench): Share[] {
  const lots = lotsOf(bench);
  const total = lots.reduce((sum, { usd }) => sum + usd, 0);
  const shares = Array.from({ length: bench.shares }, (_, index): Share => ({
    number: index + 1,
    arms: [],
    part: 0,
  }));
  for (const { arms, usd } of lots) {
    const lightest = shares.reduce((a, b) => (b.arms.length < a.arms.length ? b : a));
    lightest.arms.push(...arms);
    lightest.part += usd && usd / total;
  }
  return shares;
}

const isValidated = (bench: Bench): boolean =>
  existsSync(outputPath(bench, 'validate-refs/problems.json'));

/** A bench whose references `validate-refs` has passed, here or on the machine that sent its outputs. */
function plannedBench(config: string): Bench {
  const bench = loadBench(config);
  if (isValidated(bench)) return bench;
  throw new InputError(
    `${shown(config)}: its references have not been validated; run \`nx run ${bench.name ?? 'bench'}:validate-refs\` first`,
  );
}

/** The shares that have any arm, each with the most that it may spend. */
export function sharesOf(config: string): (Share & { maxSpendUsd: number })[] {
  const bench = plannedBench(config);
  return deal(bench)
    .filter(({ arms }) => arms.length > 0)
    .map((share) => ({ ...share, maxSpendUsd: share.part * (bench.maxSpendUsd ?? 0) }));
}

/** What a share was run on. It is written last, so a share without one did not finish. */
const Receipt = z.record(z.string(), z.string());
const receiptFile = (bench: Bench, { number }: Share): string =>
  outputPath(bench, `${shareName(number)}/receipt.json`);

function receiptOf(bench: Bench, { arms }: Share): z.infer<typeof Receipt> {
  // A retry token is one machine's own, and changes no result.
  const files = SHARE_READS.filter((file) => !file.includes('/retry-'));
  return {
    ...Object.fromEntries(files.map((file) => [file, sha256(readText(outputPath(bench, file)))])),
    'its arms': arms.join(),
  };
}

/** Samples, verifies and gives feedback to one share of the arms. */
export async function runShare(config: string, number: number, monitor: Monitor): Promise<void> {
  const bench = plannedBench(config);
  const share = deal(bench)[number - 1];
  if (!share)
    throw new InputError(
      `${shown(config)}: has ${counted(bench.shares, 'share')}, so there is no share ${number}`,
    );
  clearOutputs(bench, shareName(number));
  monitor.log(`Share ${number} of ${bench.shares}: ${counted(share.arms.length, 'arm')}.`);
  for (const stage of ARM_STAGES) await runStage(stage, { config }, monitor, { ...bench, share });
  writeJson(receiptFile(bench, share), receiptOf(bench, share));
}

function hasArrived(bench: Bench, share: Share): boolean {
  const file = receiptFile(bench, share);
  if (!existsSync(file)) return false;
  const given = readJson(file, Receipt);
  const differing = Object.entries(receiptOf(bench, share))
    .filter(([name, value]) => given[name] !== value)
    .map(([name]) => name);
  if (differing.length === 0) return true;
  throw new CheckFailure(
    `${shown(file)}: share ${share.number} differs from this run in ${differing.join(', ')}. Run it again, or delete its folder to go on without it`,
  );
}

/** Leaves the outputs that one machine would have, with the arms of any absent share as missing. */
export function joinShares(config: string, monitor: Monitor): void {
  const bench = plannedBench(config);
  for (const stage of ARM_STAGES) clearOutputs(bench, stage);
  const shares = deal(bench).filter(({ arms }) => arms.length > 0);
  const arrived = shares.filter((share) => hasArrived(bench, share));
  for (const share of arrived) {
    for (const stage of ARM_STAGES) {
      const folder = outputPath({ ...bench, share }, stage);
      if (existsSync(folder)) cpSync(folder, outputPath(bench, stage), { recursive: true });
    }
  }

  const found = arrived.map((share) => outputs.sampledArms.read({ ...bench, share }));
  const [ran, empty] = [found.flatMap((one) => one.sampled), found.flatMap((one) => one.not_run)];
  const { planned, not_run } = outputs.arms.read(bench);
  const sampled = planned.flatMap(({ arm }) => ran.find((one) => one.arm.id === arm.id) ?? []);
  const lacking = planned
    .filter(({ arm }) => !ran.some((one) => one.arm.id === arm.id))
    .map(({ arm }): ArmNotRun => {
      const { number } = shares.find(({ arms }) => arms.includes(arm.id))!;
      const reason = `Share ${number} of ${bench.shares} did not arrive`;
      return empty.find(({ id }) => id === arm.id) ?? { ...arm, reason, missing: true };
    });
  if (sampled.length === 0) throw new CheckFailure(`No arm has run. ${lacking[0]?.reason}`);
  outputs.sampledArms.write(bench, { sampled, not_run: [...not_run, ...lacking] });
  monitor.log(`Joined ${arrived.length} of ${counted(shares.length, 'share')}.`);
}

/** The end of a run, scored or stopped, for a job that has the signing key and no toolchain or model. */
export async function publishShares(config: string, monitor: Monitor): Promise<void> {
  const bench = loadBench(config);
  if (!isValidated(bench) && existsSync(stopsFolder(bench))) return publishStops(bench, monitor);
  joinShares(config, monitor);
  for (const stage of ['score', 'publish'] as const) await runStage(stage, { config }, monitor);
}
