/** What every run's record holds, whether the run stopped or was scored. */
import type { Monitor, Run, StoppedRun } from '@langbench/records';
import { seal, signingKey, type Sealed } from '@langbench/store';
import type { Bench } from '../bench';
import { outputs } from '../outputs';

type Unsigned = Omit<Run, 'published_at'> | Omit<StoppedRun, 'published_at'>;

export function circumstancesOf(bench: Bench) {
  return {
    ...outputs.campaign.read(bench),
    harness_version: outputs.harness.read(bench).version,
    preregistration: outputs.preregistration.read(bench),
    languages: outputs.fingerprints.read(bench),
  };
}

export function sealed(bench: Bench, { log }: Monitor, run: Unsigned): Sealed {
  const key = signingKey(bench.trust, log);
  return seal({ ...run, published_at: new Date().toISOString() }, key);
}
