/** Times the checks of the corpus, as an author and a trainer of models meet them. */
import { appendFileSync, cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { loadProblems } from '@langbench/corpus';
import { filesUnder, packageFile, readText, writeText } from '@langbench/files';
import { BUILT_IN_NAMES } from '@langbench/languages';
import type { Command } from 'commander';
import { measure, measureCommand, shownAs, type Measurement } from './measure';
import { makeWorkspace } from './workspace';

const PROBLEMS = packageFile('fixtures', 'problems');
const PLAN = 'contracts/eval/preregistration.v1.yaml';
const EDITED = 'ferry-trips';

function print(title: string, measurement: Measurement): void {
  console.log(`${title.padEnd(44)} ${shownAs(measurement)}`);
}

/** A copy of the default campaign in every built-in language, timed through Nx with no daemon. */
async function timeValidation(root: string): Promise<void> {
  const edit = (file: string, from: RegExp, to: string): void =>
    writeText(join(root, file), readText(join(root, file)).replace(from, to));
  const time = async (title: string, ...args: string[]): Promise<void> =>
    print(
      title,
      await measure(packageFile('node_modules/.bin/nx'), ['run', ...args], { cwd: root }),
    );

  for (const name of ['fixtures', 'contracts', 'docs', 'README.md'])
    cpSync(packageFile(name), join(root, name), {
      recursive: true,
      filter: (path) => !path.endsWith('.langbench'),
    });
  makeWorkspace(root);
  edit('fixtures/bench/bench.yaml', /^languages: \[.*/m, `languages: [${BUILT_IN_NAMES.join()}]`);

  edit(PLAN, /(?<=kill_rate: ).*/g, '0');
  await time('Fingerprint, cold', 'bench:fingerprint');
  await time('Validation, cold, without mutation', 'bench:validate-refs');
  cpSync(packageFile(PLAN), join(root, PLAN));
  await time('Mutation, cold', 'bench:validate-refs');

  const folder = `fixtures/problems/${EDITED}`;
  const one = (title: string): Promise<void> =>
    time(`One problem, ${title}`, 'bench:validate-refs', `--problem=${EDITED}`);
  await one('as it was');
  edit(`${folder}/reference.py`, /$/, '# Edited.\n');
  await one('its Python reference edited');
  edit(`${folder}/problem.yaml`, /$/, '  - { args: [98, 99], returns: 1 }\n');
  await one('a case added');

  await time('Campaign, first', 'bench:campaign');
  await time('Campaign, unchanged', 'bench:campaign');
}

/** Real code and prose from our dependencies, over and over as JSON lines, and then one leak. */
async function timeLeakage(folder: string, megabytes: number): Promise<void> {
  const file = join(folder, 'training.jsonl');
  const append = (text: string): void => appendFileSync(file, `${JSON.stringify({ text })}\n`);
  const texts = ['nx', 'openai', 'typescript', 'zod']
    .flatMap((name) => filesUnder(packageFile('node_modules', name)))
    .filter((name) => /\.(?:js|ts|md)$/.test(name))
    .map((file) => readText(file));
  append('');
  for (let at = 0; statSync(file).size < megabytes * 2 ** 20; at++)
    append(texts[at % texts.length]!);
  append(loadProblems([PROBLEMS]).find((one) => !one.trainingEligible)!.statement!);

  const args = ['leakage', file, '--problems', PROBLEMS];
  const measured = await measureCommand(args, {
    reject: false,
    stdout: 'inherit',
    stderr: 'inherit',
  });
  print(`Leakage, ${megabytes} MB with one planted leak`, measured);
}

export function addCorpus(program: Command, folder: string): void {
  program
    .command('validation')
    .description('time validate-refs on the whole corpus and on one edited problem')
    .action(() => timeValidation(folder));
  program
    .command('leakage')
    .description('time the search of a training file for held-out problems')
    .argument('[MB]', 'the size of the file', Number, 1024)
    .action((megabytes: number) => timeLeakage(folder, megabytes));
}
