/** Finds which of the candidates in one call rustc refuses, and why. */
import { verdict, type Verdict } from '@langbench/records';
import type { JobResult } from '@langbench/sandbox';
import { halves, inTurn } from '../batch';
import { checkerLimitVerdict } from '../jobs';
import { codeFile, harnessFile, placed, type Unit } from './crate';
import { errorsIn, type CompileError } from './rustc';

export interface Phase {
  failure: 'parse_error' | 'check_error';
  compile(units: readonly Unit[]): Promise<JobResult>;
}

interface Sifted {
  rejected: [Unit, Verdict][];
  accepted: { units: readonly Unit[]; result: JobResult }[];
}

function described({ code, message, file, line }: CompileError): string {
  return placed(code ? `${code}: ${message}` : message, file, line);
}

/** The first error of each unit that has one. */
function blame(units: readonly Unit[], result: JobResult, phase: Phase): [Unit, Verdict][] {
  const stopped = checkerLimitVerdict(result);
  if (stopped) return units.length === 1 ? [[units[0]!, stopped]] : [];
  const errors = errorsIn(result);
  return units.flatMap((unit): [Unit, Verdict][] => {
    const files = [codeFile(unit), harnessFile(unit)];
    const own = errors.find(({ file = '' }) => files.includes(file));
    const error = own ?? (units.length === 1 ? errors[0] : undefined);
    return error ? [[unit, verdict(phase.failure, described(error))]] : [];
  });
}

/**
 * One unit's error can hide another's, so the rest are compiled again until rustc accepts them.
 * When it fails and names nobody, each half is tried.
 */
async function sift(units: readonly Unit[], phase: Phase): Promise<Sifted> {
  if (units.length === 0) return { rejected: [], accepted: [] };
  const result = await phase.compile(units);
  if (result.code === 0 && !result.exceeded) return { rejected: [], accepted: [{ units, result }] };

  const rejected = blame(units, result, phase);
  if (rejected.length > 0) {
    const out = new Set(rejected.map(([unit]) => unit));
    const rest = await siftEach([units.filter((unit) => !out.has(unit))], phase);
    return { ...rest, rejected: [...rejected, ...rest.rejected] };
  }
  if (units.length > 1) return siftEach(halves(units), phase);
  // A candidate can crash rustc. A rustc that crashes on everything is caught by the controls.
  const crashed = verdict(phase.failure, `rustc crashed with code ${result.code}`);
  return { rejected: [[units[0]!, crashed]], accepted: [] };
}

export async function siftEach(
  groups: readonly (readonly Unit[])[],
  phase: Phase,
): Promise<Sifted> {
  const all = await inTurn(groups, (group) => sift(group, phase));
  return {
    rejected: all.flatMap(({ rejected }) => rejected),
    accepted: all.flatMap(({ accepted }) => accepted),
  };
}
