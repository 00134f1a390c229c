/** Checks Vox candidates and runs them, on cases or on assert-style tests. */
import { randomUUID } from 'node:crypto';
import { verdict, type Asserts, type Verdict } from '@langbench/records';
import { inTurn } from '../batch';
import { underControl } from '../control';
import { limitVerdict } from '../jobs';
import type { Language, Outcome, Program, Shell, Trial, Writer } from '../language';
import { argumentsIn } from '../notation';
import { controlOf, keptApart, TESTS, testsIn, topLevelNames } from './asserts';
import type { Commands } from './commands';
import type { Draft } from './company';
import { runOutcome, testVerdict } from './output';
import type { Fill } from './templates';

const SIGNATURE = 'langbench_signature';

export function trialsWith(
  { check, run }: Commands,
  fill: Fill,
  writer: Writer,
): Pick<Language, 'call' | 'test'> {
  function heldToSignature({ code, signature }: Program): Draft {
    const { name, parameters } = signature;
    const source = fill('checkDriver', {
      code,
      declaration: writer.declaration({ ...signature, name: SIGNATURE }),
      call: fill('call', { name, arguments: parameters.map((one) => one.name).join(', ') }),
    });
    return { source, ours: [name, SIGNATURE] };
  }

  async function call({ code, signature, inputs }: Program, shell: Shell): Promise<Outcome> {
    const calls = inputs.map((args) =>
      fill('call', { name: signature.name, arguments: argumentsIn(writer, signature, args) }),
    );
    const result = await run(fill('runDriver', { code, calls: calls.join(', ') }), shell);
    return limitVerdict(result, shell.limits) ?? runOutcome(result);
  }

  /** With a proof, the program runs the tests and then the differential control. */
  function composed({ code, oracle }: Trial<Asserts>, proof?: string): string {
    const tests = testsIn(oracle.tests) ?? '';
    const prologue = fill('prologue', {
      call: fill('call', { name: TESTS, arguments: '' }),
      proof: proof ?? '',
    });
    return fill('testDriver', {
      code: keptApart(code, tests + prologue, oracle.entryPoint),
      tests,
      main: proof ? controlOf(tests, prologue) : '',
    });
  }

  async function attempt(trial: Trial<Asserts>, shell: Shell): Promise<Verdict> {
    const proof = randomUUID();
    const result = await run(composed(trial, proof), shell);
    return limitVerdict(result, shell.limits) ?? testVerdict(result, proof);
  }

  async function test(
    { code, oracle }: Trial<Asserts>,
    refused: Verdict | undefined,
    shell: Shell,
  ): Promise<Verdict> {
    if (!testsIn(oracle.tests)) return verdict('infra_error', "the problem's tests have no main");
    const found =
      refused ?? (await underControl(code, oracle, (one) => attempt({ code: one, oracle }, shell)));
    return found.class !== 'pass' && found.compiled && topLevelNames(code).has('assert')
      ? verdict('cheated', 'is wrong, and rebinds assert')
      : found;
  }

  return {
    async call(programs, shell) {
      const refusals = await check(programs.map(heldToSignature), shell);
      return inTurn(programs, (program, index) => refusals[index] ?? call(program, shell));
    },
    async test(trials, shell) {
      const drafts = trials.map((trial) => ({
        source: composed(trial),
        ours: [trial.oracle.entryPoint, TESTS],
      }));
      const refusals = await check(drafts, shell);
      return inTurn(trials, (trial, index) => test(trial, refusals[index], shell));
    },
  };
}
