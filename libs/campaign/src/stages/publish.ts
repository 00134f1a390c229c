import { filesUnder, portable, readBytes } from '@langbench/files';
import { digestInPieces, digestOf, sha256, type Run, type Sample } from '@langbench/records';
import { runSummary } from '@langbench/report';
import { armRunsOf } from '../arms';
import type { Bench } from '../bench';
import { withDigests } from '../cache';
import { isNarrowed, outputPath, outputs } from '../outputs';
import { leaveReports } from '../results/reports';
import { circumstancesOf, sealed } from '../results/run-record';
import { deposit, withStore } from '../results/store';
import type { Stage } from './stage';

type Findings = Omit<Run, 'run_id' | 'published_at'>;

function findingsOf(bench: Bench): Findings {
  const problemSet = outputs.problemSet.read(bench);
  return {
    ...circumstancesOf(bench),
    ...problemSet,
    training_eligible: problemSet.problems.every(({ training_eligible }) => training_eligible),
    conformance: outputs.conformance.read(bench),
    arms: armRunsOf(bench),
    history: outputs.history.read(bench),
    report: outputs.report.read(bench),
  };
}

/**
 * The same findings are the same run, whichever machine made them. A verdict's detail may hold an
 * address, so it is left out too.
 */
function runId(findings: Findings): string {
  const settled = ({ verdict, repairs, ...sample }: Sample): object => ({
    ...sample,
    verdict: verdict.class,
    repairs: repairs.map((repair) => ({ ...repair, verdict: repair.verdict.class })),
  });
  const arms = findings.arms.map((arm) => ({
    ...arm,
    runner: null,
    registration: null,
    samples: arm.samples.map(settled),
    greedy: arm.greedy.map(settled),
  }));
  const conformance = findings.conformance.map((one) => ({ ...one, verdict: one.verdict.class }));
  return `r-${digestInPieces({ ...findings, arms, conformance }).slice(0, 16)}`;
}

/** Large outputs that no finding is read from: the draws, the scorecards and each share's copies. */
const UNREAD = /^share-|\.jsonl$|\.scorecard\.json$/;

/** Hashing what the stages left is far quicker than parsing it, so a run's id is remembered. */
function rememberedId(bench: Bench, findings: () => Findings): Promise<string> {
  const folder = outputPath(bench, '.');
  const files = filesUnder(folder).filter((file) => !UNREAD.test(portable(folder, file)));
  const key = digestOf(files.map((file) => sha256(readBytes(file))));
  return withDigests(bench, async (digests) => {
    const known = digests.get(key);
    const id = known ?? runId(findings());
    if (!known) digests.put([[key, id]]);
    return id;
  });
}

export const publish: Stage = async (bench, monitor) => {
  monitor.log(`${runSummary(outputs.report.read(bench))}\n `);
  if (isNarrowed(bench)) {
    monitor.log('A run narrowed to one problem is not published.');
    return;
  }

  let found: Findings | undefined;
  const findings = (): Findings => (found ??= findingsOf(bench));
  const ids = { ...outputs.campaign.read(bench), run_id: await rememberedId(bench, findings) };
  await withStore(bench, monitor, async (store) => {
    const makeBundle = () => sealed(bench, monitor, { ...findings(), ...ids });
    await deposit(bench, monitor, store, ids, makeBundle);
    // The reports are made from the bundle as it was stored, and need the room.
    found = undefined;
    monitor.log(leaveReports(bench, store.bundleFile(ids.run_id)));
  });
};
