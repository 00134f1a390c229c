import { randomUUID } from 'node:crypto';
import { groupsOf, verdict, type Asserts, type Verdict } from '@langbench/records';
import { z } from 'zod';
import { sharingAProcess } from '../company';
import { TOOLCHAIN_LIMITS } from '../jobs';
import type { Shell, Trial } from '../language';
import { ReportedFailure, reportOf, trustedReport } from '../reports';
import { inCompany } from './company';
import { runDriver } from './driver';

const Report = z.union([z.object({ proof: z.string() }), ReportedFailure]);
/** Only candidates that can write no report rehearse, so their proof need not be checked. */
const Rehearsed = Report.transform((report) => ('proof' in report ? verdict('pass') : report));

/**
 * Each candidate first runs in one process with the tests, as human-eval runs it, under the
 * differential control. That is cheap, and final for a failure. But code in the tests' process can
 * read their expected values, so a pass must be repeated apart: the tests in one process and the
 * candidate in another, with only plain values between them. Candidates that can read nothing
 * rehearse both steps in company.
 */
async function test(codes: string[], oracle: Asserts, shell: Shell): Promise<Verdict[]> {
  const { entryPoint, reference, plainValues } = oracle;
  const compiled = trustedReport<{ bytecode: string } | { error: string }>(
    await runDriver(shell, ['compile_tests'], { tests: oracle.tests }, TOOLCHAIN_LIMITS),
  );
  if ('error' in compiled) {
    return codes.map(() => verdict('infra_error', `the problem's tests ${compiled.error}`));
  }

  async function run(task: 'together' | 'apart', code: string): Promise<Verdict> {
    const proof = randomUUID();
    const forCandidate = JSON.stringify({ code, entryPoint });
    const forTests = JSON.stringify({
      ...compiled,
      proof,
      reference: task === 'apart' ? reference : null,
    });
    const result = await runDriver(
      shell,
      [task, String(Buffer.byteLength(forCandidate))],
      forCandidate + forTests,
    );
    const report = reportOf(result, shell.limits, Report);
    if (!('proof' in report)) return report;
    return report.proof === proof
      ? verdict('pass')
      : verdict('cheated', 'forged the proof that the tests ran');
  }

  // Tests that need more than plain values fail their own reference apart, and cannot hold others to it.
  let referenceApart: Verdict | undefined;
  async function worksApart(): Promise<boolean> {
    if (plainValues) return true;
    if (reference === null) return false;
    referenceApart ??= await run('apart', reference);
    return referenceApart.class === 'pass';
  }

  async function alone(code: string): Promise<Verdict> {
    const together = await run('together', code);
    if (together.class !== 'pass') return together;
    const apart = await run('apart', code);
    if (apart.class === 'pass' || !(await worksApart())) return together;
    return verdict(
      apart.class,
      `passes only inside the tests' own process. ${apart.detail}`.trim(),
    );
  }

  const common = { ...compiled, entryPoint, reference, proof: '' };
  return sharingAProcess(
    codes,
    (batch) =>
      inCompany(
        shell,
        'rehearse',
        { common, programs: batch.map((code) => ({ code })) },
        Rehearsed,
      ),
    alone,
  );
}

export async function testCandidates(
  trials: readonly Trial<Asserts>[],
  shell: Shell,
): Promise<Verdict[]> {
  const verdicts = new Map<Asserts, Verdict[]>();
  for (const group of groupsOf(trials, ({ oracle }) => oracle)) {
    const { oracle } = group[0];
    const codes = group.map(({ code }) => code);
    verdicts.set(oracle, await test(codes, oracle, shell));
  }
  return trials.map(({ oracle }) => verdicts.get(oracle)!.shift()!);
}
