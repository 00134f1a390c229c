/** Every target and command on one bench, each run twice: cold, and then with all that it cached. */
import { join } from 'node:path';
import { GRAPH, loadBench, outputs } from '@langbench/campaign';
import { filesUnder, packageFile, writeJsonLines, writeText } from '@langbench/files';
import { ANCHOR_LANGUAGE } from '@langbench/languages';
import type { Command } from 'commander';
import { execa } from 'execa';
import { measure, shownAs } from '../measure';
import { starterWorkspace } from '../workspace';
import { enlarge } from './enlarge';

const PROGRAMS = {
  nx: packageFile('node_modules/.bin/nx'),
  langbench: packageFile('tools/cli/bin.js'),
};

/** One language's replies, in the form that `evaluate` reads. */
function writeSamples(config: string, file: string): void {
  const bench = loadBench(config);
  const rows = outputs.sampledArms
    .read(bench)
    .sampled.filter(({ arm }) => arm.language === ANCHOR_LANGUAGE.name)
    .flatMap(({ arm }) => outputs.draws(arm, 'samples').read(bench))
    .flatMap((draw) =>
      'reply' in draw ? { task_id: draw.problem, solution: draw.reply.text } : [],
    );
  writeJsonLines(file, rows);
}

async function tour(root: string, times: number): Promise<void> {
  const config = starterWorkspace(root);
  enlarge(config, times);
  const env = { XDG_CONFIG_HOME: join(root, '.config'), XDG_CACHE_HOME: join(root, '.cache') };
  await execa({ cwd: root })`git init`;
  const { state, problems } = loadBench(config);

  async function time(line: string, runs = 2): Promise<void> {
    const [program, ...args] = line.split(' ') as [keyof typeof PROGRAMS, ...string[]];
    const figures: string[] = [];
    for (let run = 0; run < runs; run++)
      figures.push(
        shownAs(await measure(PROGRAMS[program], args, { cwd: root, env })).padStart(24),
      );
    console.log(
      line
        .replace(/ (\/|[\w-]+\.jsonl).*/, '')
        .slice(0, 36)
        .padEnd(36),
      ...figures,
    );
  }

  for (const stage of [...Object.keys(GRAPH), 'campaign']) await time(`nx run bench:${stage}`);

  const [bundle] = filesUnder(join(state, 'bundles'));
  const [problem] = outputs.problemSet.read(loadBench(config)).problems;
  writeSamples(config, join(root, 'samples.jsonl'));
  for (const name of ['adapter', 'training_manifest.json']) writeText(join(root, name), '{}');
  for (const line of [
    '--help',
    `evaluate samples.jsonl --problems ${problems[0]} --language ${ANCHOR_LANGUAGE.name}`,
    `compare ${bundle}`,
    'power --problems 200',
    'doctor',
    `fill ${problem!.id}`,
    'dry-run',
    'history',
    `report ${bundle}`,
    `replay ${bundle}`,
    `replay --verify ${bundle}`,
    'export',
    `import ${bundle}`,
    'training-set --out train.jsonl',
    `leakage train.jsonl --problems ${problems[0]}`,
    'card adapter --base base@1 --training-data train.jsonl',
    'shares',
  ])
    await time(`langbench ${line}`, line.startsWith('evaluate') ? 2 : 1);
  for (const line of ['langbench keygen one', 'langbench preregister', 'nx g langbench:workflows'])
    await time(line, 1);
}

export function addTour(program: Command, folder: string): void {
  program
    .command('tour')
    .description('time every target and command on the starter bench, or on a multiple of it')
    .argument('[times]', 'how many times its problems and replies', Number, 1)
    .action((times: number) => tour(folder, times));
}
