import type { z } from 'zod';
import { companyLimits, shareSeconds } from '../company';
import type { Shell } from '../language';
import { reported } from '../reports';
import { runDriver } from './driver';

/**
 * Runs a task on many programs in one process, in the way that `sharingAProcess` asks for. The
 * driver's python_company.py says which programs it takes.
 */
export async function inCompany<T>(
  shell: Shell,
  task: 'call' | 'rehearse',
  request: { common: object; programs: readonly { code: string }[] },
  schema: z.ZodType<T>,
): Promise<(T | undefined)[] | undefined> {
  const { limits } = shell;
  const { exceeded, report } = await runDriver(
    shell,
    ['company', task],
    { ...request, share: shareSeconds(limits) },
    companyLimits(limits, request.programs.length),
  );
  if (exceeded) return undefined;
  const lines = report.split('\n').slice(0, -1);
  return lines.map((line) => reported(line, schema));
}
