import { powerTable, type PowerQuestion } from '@langbench/analysis';
import * as campaign from '@langbench/campaign';
import { checked, shown } from '@langbench/files';
import { CheckFailure, InputError, Limits, type Monitor } from '@langbench/records';
import { counted, evaluationSummary, pairingSummary, powerSummary } from '@langbench/report';
import type { JsonFlag } from '../options';

interface EvaluateFlags extends JsonFlag {
  problems?: string;
  language?: string;
  plain?: boolean;
  k?: number[];
  out?: string;
  timeout: number;
  memory: number;
  cache: boolean;
}

function asJson({
  pass_at_k,
  compile_rate,
  problems,
  problemsInFile,
  ...rest
}: campaign.Evaluation): object {
  return {
    ...Object.fromEntries(
      pass_at_k.map(({ k, estimate }) => [`pass@${k}`, estimate?.point ?? null]),
    ),
    intervals: Object.fromEntries(
      pass_at_k.map(({ k, estimate }) => [`pass@${k}`, estimate && [estimate.low, estimate.high]]),
    ),
    compile_rate: compile_rate?.point ?? null,
    problems,
    problems_in_file: problemsInFile,
    subset: problems < problemsInFile,
    ...rest,
  };
}

export async function evaluate(
  monitor: Monitor,
  samples: string,
  flags: EvaluateFlags,
): Promise<void> {
  const out = flags.out ?? `${samples.replace(/\/+$/, '')}_results.jsonl`;
  const limits = {
    cpu_seconds: checked(Limits.shape.cpu_seconds, flags.timeout, () => '--timeout'),
    memory_mb: checked(Limits.shape.memory_mb, flags.memory, () => '--memory'),
  };
  const evaluation = await campaign.evaluate({ ...flags, samples, out, limits }, monitor);
  console.log(
    flags.json
      ? JSON.stringify(asJson(evaluation))
      : `${evaluationSummary(evaluation)}\nVerdicts: ${shown(out)}`,
  );
  const unjudged = evaluation.verdicts.infra_error;
  if (unjudged > 0)
    throw new CheckFailure(
      `The scores leave out ${counted(unjudged, 'sample')} that could not be judged; see infra_error in ${shown(out)}`,
    );
}

export function compare(
  _: Monitor,
  files: string[],
  flags: campaign.CompareOptions & JsonFlag,
): void {
  const pairing = campaign.compare(files, flags);
  console.log(flags.json ? JSON.stringify(pairing) : pairingSummary(pairing));
}

export function power(_: Monitor, flags: PowerQuestion & JsonFlag): void {
  const { difference = 0, reversals, step } = flags;
  if (difference / step + 2 * reversals > 1 + 1e-9)
    throw new InputError(
      `A difference of ${difference} with --reversals ${reversals} and --step ${step} needs more than all of the problems to differ; lower --reversals or raise --step`,
    );
  const table = powerTable(flags);
  console.log(flags.json ? JSON.stringify(table) : powerSummary(table));
}
