import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { readJson, readText, writeText } from '@langbench/files';
import { z } from 'zod';
import { installPeer, measure, measureEvaluate, printComparison } from '../measure';

/** What `evalplus.evaluate` imports. The package also asks for model runtimes and providers' SDKs. */
const IMPORTED =
  'appdirs datasets fire numpy psutil rich tempdir termcolor tqdm tree-sitter tree-sitter-python wget';

const Results = z.object({
  eval: z.record(
    z.string(),
    z.array(z.object({ base_status: z.string(), plus_status: z.string() })),
  ),
});

/** EvalPlus on every core and with no expected values cached, against `langbench evaluate --no-cache`. */
export async function againstEvalPlus(
  samples: string,
  problems: string,
  folder: string,
): Promise<void> {
  const python = await installPeer(folder, IMPORTED.split(' '), ['--no-deps', 'evalplus==0.3.1']);
  const file = join(folder, 'samples.jsonl');
  writeText(file, readText(samples));

  const workers = String(availableParallelism());
  const peer = await measure(
    python,
    ['-m', 'evalplus.evaluate', '--dataset', 'humaneval', '--samples', file, '--parallel', workers],
    { env: { HUMANEVAL_OVERRIDE_PATH: problems, XDG_CACHE_HOME: join(folder, 'cache') } },
  );
  const ours = await measureEvaluate(file, problems, folder, python);

  // EvalPlus groups its results by problem, each group in the order of the samples.
  const theirs = readJson(join(folder, 'samples_eval_results.json'), Results).eval;
  const differences = ours.results.flatMap(({ task_id, passed, result }, index) => {
    const { base_status: base, plus_status: plus } = theirs[task_id]!.shift()!;
    if (passed === (base === 'pass' && plus === 'pass')) return [];
    return [`  sample ${index + 1}, ${task_id}: peer base ${base}, plus ${plus}; ours ${result}`];
  });
  printComparison(
    `${ours.results.length} samples`,
    peer,
    ours,
    [`Verdicts differ on ${differences.length}.`, ...differences].join('\n'),
  );
}
