/** Who verified an arm, from what, and what of that is not known. */
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import { problemSetHashes, type Problem } from '@langbench/corpus';
import type { Toolchain } from '@langbench/languages';
import { digestOf, type ArmRun, type Runner, type Sample } from '@langbench/records';
import type { Bench } from '../bench';
import { outputs, type SampledArm } from '../outputs';
import { askForRetry } from '../retry';

function runnerName(): string {
  const { env } = process;
  const job = `${env['GITHUB_SERVER_URL']}/${env['GITHUB_REPOSITORY']}/actions/runs/${env['GITHUB_RUN_ID']}`;
  return env['LANGBENCH_RUNNER'] || (env['GITHUB_RUN_ID'] ? job : hostname());
}

export async function runnerOf(bench: Bench): Promise<Runner> {
  const { execa } = await import('execa');
  const { failed, stdout } = await execa({ cwd: dirname(bench.state), reject: false })`
    git describe --always --dirty --no-abbrev --exclude=*`;
  return {
    name: runnerName(),
    platform: `${process.platform}-${process.arch}`,
    workspace_commit: failed ? null : stdout,
  };
}

/** A compiler that the workspace builds has the workspace's commit. Any other may state its own. */
function lacksCommit(bench: Bench, { commit }: Toolchain, runner: Runner): boolean {
  return bench.build === undefined ? commit === null : !commit && !runner.workspace_commit;
}

/** Gives the provenance of each arm that this machine verifies. */
export async function provenanceIn(bench: Bench, corpus: readonly Problem[]) {
  const runner = await runnerOf(bench);
  const { sampling, limits } = outputs.preregistration.read(bench);
  const common = {
    sampling,
    limits,
    problem_set_hash: problemSetHashes(corpus),
    harness_version: outputs.harness.read(bench).version,
  };
  return (
    { model_identity, prompt_template_hash, context_hash }: SampledArm,
    toolchain: Toolchain,
    samples: readonly Sample[],
  ): Pick<ArmRun, 'runner' | 'config_digest' | 'missing_provenance'> => {
    const snapshots = new Set(samples.flatMap(({ reply }) => (reply ? [reply.snapshot] : [])));
    const noCommit = lacksCommit(bench, toolchain, runner);
    // Nx cannot see the workspace's commit, and must not keep a result that lacks one.
    if (noCommit) askForRetry(bench, 'verify');
    return {
      runner,
      config_digest: digestOf({
        ...common,
        model_identity,
        snapshots: [...snapshots].toSorted(),
        prompt_template_hash,
        context_hash,
        toolchain_digest: toolchain.digest,
      }),
      missing_provenance: [
        ...(snapshots.has(null) ? ['the name that its server gave the model'] : []),
        ...(noCommit ? ["its compiler's commit"] : []),
      ],
    };
  };
}
