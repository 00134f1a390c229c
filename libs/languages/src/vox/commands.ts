import type { Job, JobResult } from '@langbench/sandbox';
import { lacking, verdict, type Structure, type Verdict } from '@langbench/records';
import { inTurn } from '../batch';
import { checkerLimitVerdict, TOOLCHAIN_LIMITS } from '../jobs';
import type { Reading, Shell, Trial } from '../language';
import type { BuiltInSettings } from '../settings';
import { acceptedTogether, type Draft } from './company';
import { featuresOf } from './features';
import { checkVerdict, errorsIn } from './output';
import { matcherFor } from './patterns';
import { canonicalTree } from './tree';

export interface Commands {
  /** For each program, why the compiler refuses it, or undefined. */
  check(drafts: readonly Draft[], shell: Shell): Promise<(Verdict | undefined)[]>;
  run(source: string, shell: Shell): Promise<JobResult>;
  read(source: string, shell: Shell): Promise<Reading>;
  inspect(trial: Trial<Structure>, shell: Shell): Promise<Verdict>;
}

/** In a read-only folder `vox` cannot make its database, and starts in half the time. */
function runVox(
  shell: Shell,
  args: string[],
  source: string,
  job: Partial<Job> = {},
): Promise<JobResult> {
  const command = [shell.executable, ...args, 'candidate.vox'];
  return shell.run({
    command,
    files: { 'candidate.vox': source },
    readOnly: true,
    limits: TOOLCHAIN_LIMITS,
    ...job,
  });
}

const refusalIn = (result: JobResult): Verdict | undefined =>
  checkerLimitVerdict(result) ?? checkVerdict(result);

export function commandsWith({ flags, features: patterns }: BuiltInSettings): Commands {
  const check = ['check', '--output-format', 'json', ...(flags?.check ?? [])];
  const run = ['run', '--mode', 'interp', ...(flags?.run ?? [])];
  const dump = (source: string, shell: Shell): Promise<JobResult> =>
    runVox(shell, [...check, '--emit-ir'], source, {
      readOnly: false,
      // The dump needs a writable folder. Making a database there would take 300 ms, so a file
      // stands where the project's would go, and there is no home for the user's.
      env: { HOME: '/dev/null' },
      files: { 'candidate.vox': source, '.vox': '' },
      collect: ['candidate.vox-ir.json'],
    });
  function readingOf(
    source: string,
    { collected }: JobResult,
  ): { tree: unknown; features: string[] } {
    const tree = canonicalTree(String(collected[0]));
    return { tree, features: featuresOf(source, tree, patterns) };
  }
  return {
    async check(drafts, shell) {
      const accepted = await acceptedTogether(drafts, (source) => runVox(shell, check, source));
      return inTurn(drafts, async (draft) =>
        accepted.has(draft) ? undefined : refusalIn(await runVox(shell, check, draft.source)),
      );
    },
    run: (source, shell) => runVox(shell, run, source, { limits: shell.limits }),
    async read(source, shell) {
      const result = await dump(source, shell);
      if (result.code === 0) return readingOf(source, result);
      const codes = errorsIn(result).map(({ error_code }) => error_code);
      if (codes.length > 0) return { codes };
      throw new Error(
        `vox check failed on a probe, with no diagnostic: ${result.exceeded ?? result.stderr}`,
      );
    },
    async inspect({ code, oracle }, shell) {
      const result = await dump(code, shell);
      const refused = refusalIn(result);
      if (refused) return refused;
      const { features } = readingOf(code, result);
      const has = matcherFor(code);
      const missing = [
        ...oracle.features.filter((feature) => !features.includes(feature)),
        ...oracle.patterns.filter((pattern) => !has(pattern)).map((pattern) => `\`${pattern}\``),
      ];
      return missing.length > 0 ? lacking(missing.join(', ')) : verdict('pass');
    },
  };
}
