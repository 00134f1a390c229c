import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { filesUnder, readJson, shown, writeJson } from '@langbench/files';
import { CheckFailure, digestOf, isExpected, StoppedRun, type Monitor } from '@langbench/records';
import { findSigningKey, type Store } from '@langbench/store';
import type { Bench } from '../bench';
import { isNarrowed, outputs } from '../outputs';
import { runnerOf } from './provenance';
import { circumstancesOf, sealed } from './run-record';
import { deposit, withStore } from './store';

const UnsignedStop = StoppedRun.omit({ published_at: true });

export const stopsFolder = (bench: Bench): string => join(bench.state, 'stops');

function publishStop(bench: Bench, monitor: Monitor, store: Store, file: string): Promise<void> {
  const run = readJson(file, UnsignedStop);
  return deposit(bench, monitor, store, run, () => sealed(bench, monitor, run));
}

/** For the job that has the key: signs and stores the stops that jobs without it left. */
export async function publishStops(bench: Bench, monitor: Monitor): Promise<void> {
  const folder = stopsFolder(bench);
  const files = existsSync(folder) ? filesUnder(folder).filter((one) => one.endsWith('.json')) : [];
  if (files.length === 0) return monitor.log(`No run has left a stop in ${shown(folder)}.`);
  await withStore(bench, monitor, async (store) => {
    for (const file of files) await publishStop(bench, monitor, store, file);
  });
}

async function recordStop(
  bench: Bench,
  monitor: Monitor,
  status: StoppedRun['status'],
  faults: readonly string[],
): Promise<string> {
  const findings = { status, faults, training_eligible: false, ...circumstancesOf(bench) };
  // A fault may hold an address or a time, which would make each repeat a new run.
  const inputs = [outputs.corpus.read(bench), outputs.documents.read(bench)];
  const run_id = `r-${digestOf({ ...findings, faults: inputs }).slice(0, 16)}`;
  const file = join(stopsFolder(bench), `${run_id}.json`);
  writeJson(file, { ...findings, run_id, runner: await runnerOf(bench) });
  try {
    await withStore(bench, monitor, async (store) => {
      if (findSigningKey() || !store.sharedName) await publishStop(bench, monitor, store, file);
      else monitor.log('This machine has no key. `langbench publish-stops` stores the stop.');
    });
  } catch (error) {
    // It must not hide the faults.
    if (!isExpected(error)) throw error;
    monitor.log(error.message);
  }
  return file;
}

/** The record goes outside the stage's outputs, and the stage fails, so it is kept and never cached. */
export async function stop(
  bench: Bench,
  monitor: Monitor,
  status: StoppedRun['status'],
  faults: readonly string[],
): Promise<never> {
  const recorded = isNarrowed(bench)
    ? ''
    : `. Recorded in ${shown(await recordStop(bench, monitor, status, faults))}`;
  throw new CheckFailure(
    [...faults, `${status}: no model was called. Mend these and run again${recorded}`].join('\n'),
  );
}
