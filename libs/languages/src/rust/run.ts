import { randomUUID } from 'node:crypto';
import { verdict, type Limits, type Verdict } from '@langbench/records';
import { z } from 'zod';
import { endedEarly, limitVerdict } from '../jobs';
import type { Shell } from '../language';
import { reported } from '../reports';
import type { Built } from './build';
import { isHarness, placed } from './crate';

/** The values that a program showed, and why it did not get to the end, if it did not. */
export interface Transcript {
  values: unknown[];
  failure: Verdict | undefined;
}

const Panic = z.object({ panic: z.string(), file: z.string(), line: z.number() });
const Line = z.union([z.object({ value: z.unknown() }).required(), Panic]);

/** A panic in the harness is a failed assertion of the tests. One elsewhere is the candidate's. */
function panicVerdict({ panic, file, line }: z.infer<typeof Panic>): Verdict {
  return isHarness(file)
    ? verdict('wrong_answer', panic)
    : verdict('runtime_error', placed(`panicked: ${panic}`, file, line));
}

export async function run(
  { binary, entry }: Built,
  inputs: string,
  shell: Shell,
  limits: Limits = shell.limits,
): Promise<Transcript> {
  const proof = randomUUID();
  const result = await shell.run({
    command: ['./program'],
    files: { program: binary },
    input: `${entry} ${proof} ${inputs}`,
    limits,
  });
  const lines = result.report.split('\n').flatMap((line) => (line && reported(line, Line)) || []);
  const values = lines.flatMap((line) => ('panic' in line ? [] : [line.value]));
  const stopped = limitVerdict(result, limits);
  if (stopped || result.report.endsWith(`${proof}\n`)) return { values, failure: stopped };
  const last = lines.at(-1);
  return { values, failure: last && 'panic' in last ? panicVerdict(last) : endedEarly(result) };
}
