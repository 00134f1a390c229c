/** Peers that are a method, not a program: some commands for each sample, on every core at once. */
import { existsSync, mkdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { loadProblems, loadSamples, type OutsideSample } from '@langbench/corpus';
import { writeText } from '@langbench/files';
import { extractCandidate, languageOf, settingsNamed } from '@langbench/languages';
import { measure, measureEvaluate, printComparison, type Comparison } from '../measure';

export interface Method {
  files(code: string, tests: string): Record<string, string>;
  /** Shell commands that succeed if the sample passes. Its files are in the folder `$sample`. */
  script: string;
  env: Record<string, string>;
}

interface Program {
  code: string;
  tests: string;
}

/** The peer is handed the programs that langbench finds in the samples, and is not timed finding them. */
function programIn({ problem, text }: OutsideSample): Program {
  if (problem.kind !== 'imported' || problem.oracle.style !== 'asserts')
    throw new Error('The peer needs assert-style problems');
  const { stub, oracle, language } = problem;
  const target = { name: oracle.entryPoint, stub };
  const candidate = extractCandidate(text, target, languageOf(settingsNamed(language)));
  return { code: candidate?.code ?? '', tests: oracle.tests };
}

/** Run by xargs, since starting each command from Node would add to the peer's time. */
async function runPeer({ files, script, env }: Method, programs: Program[], folder: string) {
  const samples = programs.map(({ code, tests }, index) => {
    const sample = join(folder, 'samples', String(index));
    for (const [name, text] of Object.entries(files(code, tests)))
      writeText(join(sample, name), text);
    return sample;
  });
  const cores = availableParallelism();
  for (let core = 0; core < cores; core += 1) mkdirSync(join(folder, `core-${core}`));
  const each = `cd core-$core; sample=$0; if ${script}; then : >"$sample/passed"; fi`;
  const measured = await measure(
    'xargs',
    ['-0', '-n1', `-P${cores}`, '--process-slot-var=core', 'sh', '-c', each],
    // Where backtraces are on, each failed assertion would cost the peer more than its sample.
    {
      cwd: folder,
      env: { ...env, RUST_BACKTRACE: '0' },
      input: samples.join('\0'),
      stdin: 'pipe',
      stderr: 'ignore',
    },
  );
  return { ...measured, passes: samples.map((sample) => existsSync(join(sample, 'passed'))) };
}

export function against(prepare: (folder: string) => Promise<Method>): Comparison {
  return async (samples, problems, folder) => {
    const catalogue = { problems: loadProblems([problems]), name: problems };
    const programs = loadSamples(samples, catalogue).map(programIn);
    const peer = await runPeer(await prepare(folder), programs, folder);
    const ours = await measureEvaluate(samples, problems, folder);

    const count = (pattern: RegExp): number =>
      ours.results.filter((result) => pattern.test(result.class)).length;
    const differing = ours.results.flatMap(({ passed }, index) =>
      passed === peer.passes[index] ? [] : [index + 1],
    );
    printComparison(
      `${programs.length} samples, ${new Set(programs.map(({ code }) => code)).size} distinct: ` +
        `${programs.length - count(/no_code|parse_error|check_error/)} compile, ${count(/pass/)} pass, ${count(/timeout/)} time out`,
      peer,
      ours,
      `Verdicts differ on ${differing.length}. ${differing.join(' ')}`,
    );
  };
}
