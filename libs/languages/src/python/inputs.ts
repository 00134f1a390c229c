import { verdict, type Inputs, type Verdict } from '@langbench/records';
import { idleSeconds } from '@langbench/sandbox';
import { z } from 'zod';
import { inTurn } from '../batch';
import { TOOLCHAIN_LIMITS } from '../jobs';
import type { Shell, Trial } from '../language';
import { ReportedFailure, reportOf } from '../reports';
import { runDriver } from './driver';

type Suite = 'base' | 'plus';

/** Shares of `cpu_seconds`. Its default of 3 makes them EvalPlus's 1 s an input and 60 s a suite. */
const SHARE = { input: 1 / 3, suite: 20 };
/** How many times slower than the reference a candidate may be, where that allows it more. */
const SLOWER = 4;
/** A result is held as objects and as bytes in two processes, beside the expected value. */
const MEMORY_PER_RESULT_BYTE = 24;

/** What the reference made of one suite. Only the driver reads `rows`. */
const Table = z.object({ rows: z.string(), seconds: z.number(), largestBytes: z.number() });
type Table = z.infer<typeof Table>;

/** Only the judge's process can write this, and no candidate runs in it. */
const Passed = z.object({ passed: z.literal(true) }).transform(() => verdict('pass'));
const Overran = z
  .object({ overran: z.string() })
  .transform(({ overran }) => verdict('timeout', overran));
const Judgement = z.union([Passed, Overran, ReportedFailure]);
const Tabulation = z.union([Table, ReportedFailure]);

async function tabulate(oracle: Inputs, suite: Suite, shell: Shell): Promise<Table | Verdict> {
  const limits = {
    cpu_seconds: Math.max(TOOLCHAIN_LIMITS.cpu_seconds, SHARE.suite * shell.limits.cpu_seconds),
    memory_mb: Math.max(TOOLCHAIN_LIMITS.memory_mb, shell.limits.memory_mb),
  };
  const result = await runDriver(shell, ['tabulate', suite], oracle, limits);
  const table = reportOf(result, limits, Tabulation);
  if ('rows' in table) return table;
  return verdict('infra_error', `the reference fails on the ${suite} inputs: ${table.detail}`);
}

async function compare(
  { code, oracle: { entryPoint, reference, residual } }: Trial<Inputs>,
  suite: Suite,
  { rows, seconds, largestBytes }: Table,
  shell: Shell,
): Promise<Verdict> {
  const { cpu_seconds, memory_mb } = shell.limits;
  const limits = {
    // The judge may have to run the reference again, which is not the candidate's to pay for.
    cpu_seconds: SHARE.suite * cpu_seconds + Math.floor((SLOWER + 1) * seconds),
    memory_mb: memory_mb + Math.floor((MEMORY_PER_RESULT_BYTE * largestBytes) / 2 ** 20),
  };
  const forCandidate = JSON.stringify({ code, entryPoint, loadSeconds: cpu_seconds });
  const allowance = { floor: SHARE.input * cpu_seconds, slower: SLOWER };
  const result = await runDriver(
    shell,
    ['compare', suite, String(Buffer.byteLength(forCandidate))],
    forCandidate + JSON.stringify({ entryPoint, reference, residual, rows, ...allowance }),
    limits,
    idleSeconds(shell.limits),
  );
  return reportOf(result, result.exceeded === 'idle' ? shell.limits : limits, Judgement);
}

/** Most candidates fail on the few base inputs, so the reference meets the rest only when one does not. */
export function compareCandidates(
  trials: readonly Trial<Inputs>[],
  shell: Shell,
): Promise<Verdict[]> {
  const tables = {
    base: new Map<Inputs, Table | Verdict>(),
    plus: new Map<Inputs, Table | Verdict>(),
  };

  async function verdictOn(trial: Trial<Inputs>, suite: Suite): Promise<Verdict> {
    const table = tables[suite].get(trial.oracle) ?? (await tabulate(trial.oracle, suite, shell));
    tables[suite].set(trial.oracle, table);
    return 'rows' in table ? compare(trial, suite, table, shell) : table;
  }

  return inTurn(trials, async (trial) => {
    const base = await verdictOn(trial, 'base');
    return base.class === 'pass' ? verdictOn(trial, 'plus') : base;
  });
}
