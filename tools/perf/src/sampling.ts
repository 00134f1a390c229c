/** The sampler against a loopback server that takes a fixed time over each reply. */
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { runStage } from '@langbench/campaign';
import { packageFile, readJsonLines, readYaml, writeJson } from '@langbench/files';
import { Draw, Preregistration } from '@langbench/records';
import type { Command } from 'commander';
import { execa } from 'execa';
import { measure } from './measure';
import { quiet, stageAlone } from './stage';

const LATENCY_MS = 200;
const SLOTS = 64;
const PROBLEMS = 100;
const TEXT = 'Not a model: a reply of the usual length. '.repeat(25);
const PIECES = 10;

/** Each request's seed, with when it came and when its reply had been sent. */
type Log = { seed: number; came: number; sent?: number }[];

async function serve(log: Log): Promise<string> {
  const size = TEXT.length / PIECES;
  const chunks = Array.from({ length: PIECES }, (_, at) => ({
    choices: [
      {
        delta: { content: TEXT.slice(at * size, (at + 1) * size) },
        finish_reason: at === PIECES - 1 ? 'stop' : null,
      },
    ],
  }));
  const body = chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join('');
  const server = createServer(async (request, response) => {
    const fields = (await json(request).catch(() => undefined)) as { seed: number } | undefined;
    if (!fields) return void response.writeHead(404).end();
    const entry: Log[number] = { seed: fields.seed, came: performance.now() };
    log.push(entry);
    await sleep(LATENCY_MS);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.end(body, () => (entry.sent = performance.now()));
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
}

/** A bench that is ready for its `sample` stage. Gives the arguments of a Node process that runs that alone. */
async function prepare(folder: string, samples: number, log: Log): Promise<string[]> {
  for (let n = 0; n < PROBLEMS; n++) {
    writeJson(join(folder, 'problems', `p${n}`, 'problem.yaml'), {
      tier: 'T3',
      topic: 'arithmetic',
      difficulty: 'easy',
      added_at: '2027-01-02',
      training_eligible: true,
      signature: 'scale(n: int) -> int',
      statement: `Multiply n by ${n}.`,
      cases: [{ args: [1], returns: n }],
    });
  }
  const plan = readYaml(packageFile('contracts/eval/preregistration.v1.yaml'), Preregistration);
  const sampling = { ...plan.sampling, n: samples / PROBLEMS, seed_checks: 0 };
  writeJson(join(folder, 'plan.yaml'), { ...plan, sampling });
  const config = join(folder, 'bench.yaml');
  const model = { id: 'm', provider: 'openai-compatible', model: 'm', concurrency: SLOTS };
  // Priced, so that every request also goes through the ledger.
  const pricing = { inputUsdPerMillion: 1, outputUsdPerMillion: 1 };
  writeJson(config, {
    problems: 'problems',
    preregistration: 'plan.yaml',
    languages: ['python'],
    maxSpendUsd: 1000,
    models: [{ ...model, pricing, baseUrl: await serve(log) }],
  });
  await runStage('identity', { config }, quiet);
  return stageAlone('sample', config);
}

async function rate(folder: string, samples: number): Promise<void> {
  const log: Log = [];
  const { seconds, peakMb } = await measure(process.execPath, await prepare(folder, samples, log));
  const ideal = (samples * LATENCY_MS) / SLOTS / 1000;
  const busy = (log.at(-1)!.sent! - log[0]!.came) / 1000;
  const share = (taken: number): string =>
    `${taken.toFixed(1)} s, ${((100 * ideal) / taken).toFixed(1)}%`;
  console.log(
    `${log.length} samples, ideally ${ideal.toFixed(1)} s\n  whole process: ${share(seconds)}, peak ${peakMb.toFixed(0)} MB\n  first request to last reply: ${share(busy)}`,
  );
}

async function kills(folder: string, count: number): Promise<void> {
  const [log, samples]: [Log, number] = [[], PROBLEMS * 5 * Math.ceil(count / 2)];
  const args = await prepare(folder, samples, log);
  const killed: { at: number; before: number }[] = [];
  while (killed.length < count) {
    const child = execa(process.execPath, args, { reject: false });
    const asked = log.length;
    while (log.length === asked && child.exitCode === null) await sleep(5);
    await sleep(Math.random() * 4 * LATENCY_MS);
    const at = performance.now();
    child.kill('SIGKILL');
    if ((await child).signal !== 'SIGKILL') throw new Error('the run ended before it was killed');
    await sleep(2 * LATENCY_MS);
    killed.push({ at, before: log.length });
  }
  await execa(process.execPath, args);

  const last = new Map(log.map(({ seed }, index) => [seed, index]));
  const repeated = [...log.entries()].filter(([index, { seed }]) => last.get(seed) !== index);
  const ages = repeated
    .map(([index, { sent = Infinity }]) => killed.find(({ before }) => index < before)!.at - sent)
    .filter((age) => age > 0);
  const draws = readJsonLines(
    join(folder, '.langbench/stages/sample/m.python.C0.samples.jsonl'),
    Draw,
  );
  const replies = new Set(
    draws.flatMap(({ value }) => ('reply' in value ? `${value.problem} ${value.index}` : [])),
  );
  console.log(
    `${count} kills: ${replies.size} replies in ${draws.length} rows, of ${samples} wanted\n` +
      `  asked again: ${repeated.length - ages.length} that the server had not answered, and ${ages.length} ` +
      `that it had, at most ${Math.max(0, ...ages).toFixed(0)} ms before the kill`,
  );
}

export function addSampling(program: Command, folder: string): void {
  const scratch = (): string => mkdtempSync(join(folder, 'bench-'));
  program
    .command('sampling')
    .description(
      `the rate and memory of sampling, with ${LATENCY_MS} ms replies and ${SLOTS} slots`,
    )
    .argument('[samples...]', `multiples of ${PROBLEMS}`, ['10000'])
    .action(async (sizes: string[]) => {
      for (const size of sizes) await rate(scratch(), Number(size));
    });
  program
    .command('sampling-kills')
    .description('what is asked for twice, when sampling is killed at random moments')
    .argument('[kills]', 'how many', Number, 20)
    .action((count: number) => kills(scratch(), count));
}
