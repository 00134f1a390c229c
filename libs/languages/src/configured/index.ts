/** Any other language, from a few lines of YAML: one process to check a candidate, one to run it. */
import { randomUUID } from 'node:crypto';
import { realpathSync } from 'node:fs';
import { CheckFailure, InputError, messageOf, verdict, type Verdict } from '@langbench/records';
import type { Job, JobResult } from '@langbench/sandbox';
import which from 'which';
import { inTurn } from '../batch';
import { PASSED_WRONG_TESTS, underControl } from '../control';
import { checkerLimitVerdict, endedEarly, limitVerdict, TOOLCHAIN_LIMITS } from '../jobs';
import type { Installation, Language, Reading, Shell } from '../language';
import type { ConfiguredSettings } from '../settings';
import { filled } from '../templates';
import { versionOf } from '../version';

/** A program on PATH, by its real path. What check built, `./name`, stays as it is. */
function resolved(program: string): string {
  if (program.startsWith('./')) return program;
  const found = which.sync(program, { nothrow: true });
  if (!found) throw new CheckFailure(`${program} is not installed`);
  return realpathSync(found);
}

function patternOf({ name, mutate }: ConfiguredSettings): RegExp {
  try {
    return new RegExp(mutate.replace, 'gm');
  } catch (error) {
    throw new InputError(`${name}'s mutate.replace: ${messageOf(error)}`);
  }
}

export function configured(settings: ConfiguredSettings): Language {
  const { name, extension, commands, builds } = settings;
  const file = `candidate${extension}`;
  const expectedValues = patternOf(settings);

  function run(
    shell: Shell,
    [program, ...args]: string[],
    job: Omit<Job, 'command'>,
  ): Promise<JobResult> {
    const command = [resolved(program!), ...args.map((arg) => filled(arg, { file }))];
    return shell.run({ command, env: { PATH: '/usr/local/bin:/usr/bin:/bin' }, ...job });
  }

  async function locate(): Promise<Installation> {
    const programs = [
      ...new Set(Object.values(commands).map(([program]) => resolved(program!))),
    ].filter((path) => path.startsWith('/'));
    const executable = resolved(commands.version[0]!);
    const version = await versionOf(executable, commands.version.slice(1));
    return { executable, version, mounts: [...programs, ...settings.mounts], files: programs };
  }

  async function read(source: string, shell: Shell): Promise<Reading> {
    const { code, exceeded, stdout } = await run(shell, commands.dump, {
      files: { [file]: source },
      limits: TOOLCHAIN_LIMITS,
    });
    if (exceeded) throw new Error(`dump passed its ${exceeded} limit`);
    return code === 0 ? { tree: stdout } : { codes: [] };
  }

  async function attempt(code: string, tests: string, shell: Shell): Promise<Verdict> {
    const proof = randomUUID();
    const files = { [file]: filled(settings.program, { code, tests, proof }) };
    const checked = await run(shell, commands.check, {
      files,
      limits: TOOLCHAIN_LIMITS,
      collect: builds ? [builds] : [],
    });
    if (checked.exceeded || checked.code !== 0)
      return (
        checkerLimitVerdict(checked) ?? verdict('check_error', checked.stderr + checked.stdout)
      );

    const built = builds ? { [builds]: checked.collected[0]! } : files;
    const result = await run(shell, commands.run, { files: built, limits: shell.limits });
    const stopped = limitVerdict(result, shell.limits);
    if (stopped) return stopped;
    if (result.code !== 0)
      return verdict('wrong_answer', result.stderr || `exited with code ${result.code}`);
    return result.stdout.trimEnd().endsWith(proof) ? verdict('pass') : endedEarly(result);
  }

  async function test(code: string, tests: string, shell: Shell): Promise<Verdict> {
    const mutated = tests.replace(expectedValues, settings.mutate.with);
    if (mutated === tests)
      return verdict('infra_error', `${name}'s mutate.replace matches nothing in these tests`);
    const real = await attempt(code, tests, shell);
    if (real.class !== 'pass') return real;
    const control = await attempt(code, mutated, shell);
    if (!control.compiled)
      return verdict('infra_error', `${name}'s mutate breaks these tests: ${control.detail}`);
    return control.class === 'pass' ? PASSED_WRONG_TESTS : real;
  }

  return {
    name,
    title: name.replace(/^./, (letter) => letter.toUpperCase()),
    extension,
    fences: [name, extension.slice(1)],
    batchSize: 10,
    controls: settings.controls,
    locate,
    read: (sources, shell) => inTurn(sources, (source) => read(source, shell)),
    test: (trials, shell) =>
      inTurn(trials, ({ code, oracle }) =>
        underControl(code, oracle, (one) => test(one, oracle.tests, shell)),
      ),
  };
}
