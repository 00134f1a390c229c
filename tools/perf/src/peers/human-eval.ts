/** The peers that score HumanEval samples, against `langbench evaluate --no-cache`. */
import { join } from 'node:path';
import { packageFile, readJsonLines, readText, writeText, type Row } from '@langbench/files';
import { z } from 'zod';
import {
  installPeer,
  measure,
  measureEvaluate,
  printComparison,
  type Comparison,
} from '../measure';

const Recorded = z.object({ peer_result: z.string().optional() });
const Result = z.object({ passed: z.boolean() });

interface Files {
  samples: string;
  problems: string;
  results: string;
  folder: string;
}

/** `argsOf` gives the arguments with which Python runs the peer and leaves its results. */
function against(requirement: string, argsOf: (files: Files) => string[]): Comparison {
  return async (given, packed, folder) => {
    const python = await installPeer(folder, [requirement]);
    const samples = join(folder, 'samples.jsonl');
    const problems = join(folder, 'problems.jsonl');
    const results = `${samples}_results.jsonl`;
    writeText(problems, readText(packed));

    async function compare(title: string, rows: Row<unknown>[]): Promise<void> {
      writeText(samples, rows.map(({ text }) => `${text}\n`).join(''));
      const peer = await measure(python, argsOf({ samples, problems, results, folder }));
      const ours = await measureEvaluate(samples, problems, folder, python);
      const theirs = readJsonLines(results, Result);
      const differing = ours.results.filter(
        ({ passed }, index) => passed !== theirs[index]!.value.passed,
      );
      printComparison(
        `${title}: ${rows.length} samples`,
        peer,
        ours,
        `Verdicts differ on ${differing.length}.`,
      );
    }

    const rows = readJsonLines(given, Recorded);
    const ending = rows.filter(({ value }) => value.peer_result !== 'timed out');
    if (ending.length < rows.length) await compare('Without the samples that never end', ending);
    await compare('The whole file', rows);
  };
}

export const againstHumanEval = against('human-eval==1.0.3', ({ samples, problems }) => [
  '-m',
  'human_eval.evaluate_functional_correctness',
  samples,
  '--problem_file',
  problems,
]);

export const againstInspect = against(
  'inspect-ai==0.3.299',
  ({ samples, problems, results, folder }) => [
    packageFile('tools/perf/src/peers/inspect_task.py'),
    samples,
    problems,
    results,
    folder,
  ],
);
