/** Reads what drivers and toolchains report from inside the sandbox. */
import { verdict, type Limits, type Verdict } from '@langbench/records';
import type { JobResult } from '@langbench/sandbox';
import { z } from 'zod';
import { endedEarly, limitVerdict } from './jobs';

/** A candidate can write a driver's report, so no report can claim a pass or an infra_error. */
export const ReportedFailure = z
  .object({
    class: z.enum([
      'parse_error',
      'check_error',
      'runtime_error',
      'wrong_answer',
      'memory',
      'cheated',
    ]),
    detail: z.string(),
  })
  .transform((failure) => verdict(failure.class, failure.detail));

export const ReportedOutcome = z.union([
  z.object({ values: z.array(z.unknown()) }),
  ReportedFailure,
]);

/** JSON from inside the sandbox, or undefined if it is not what the schema describes. */
export function reported<T>(
  text: string,
  schema: z.ZodType<T>,
  asJson = (json: string): string => json,
): T | undefined {
  try {
    return schema.parse(JSON.parse(asJson(text)));
  } catch {
    return undefined;
  }
}

/** The report of a job that ran a candidate, or the verdict on one that left none. */
export function reportOf<T>(result: JobResult, limits: Limits, schema: z.ZodType<T>): T | Verdict {
  return limitVerdict(result, limits) ?? reported(result.report, schema) ?? endedEarly(result);
}

/** The report of a job that ran no candidate, where anything else means a broken toolchain. */
export function trustedReport<T>({ report, stderr, code, exceeded }: JobResult): T {
  if (code === 0 && !exceeded) return JSON.parse(report) as T;
  throw new Error(
    exceeded ? `a driver passed its ${exceeded} limit` : `a driver failed: ${stderr.trim()}`,
  );
}
