import { originOf, problemSetHashes, type Problem } from '@langbench/corpus';
import { digestOf, groupsOf } from '@langbench/records';
import { missingReferences, tooFewCases } from '../checks/completeness';
import { conformanceOf, malformedConformance } from '../checks/conformance';
import { coverageOf, usageOf, type Usage } from '../checks/coverage';
import { lateDates } from '../checks/dates';
import { duplicates } from '../checks/duplicates';
import { disagreeingMarkings, unmarkedDocuments, unmarkedRecordings } from '../checks/held-out';
import { acceptedNegatives } from '../checks/negatives';
import { malformedPatterns } from '../checks/patterns';
import { brokenReferences } from '../checks/references';
import type { Check, Review } from '../checks/review';
import { weakCases } from '../checks/strength';
import { bestIsolation, toolchainsOf, withVerifier } from '../judging/machine';
import { outputs } from '../outputs';
import { stop } from '../results/stop';
import { surveyCorpus, surveyOf } from '../sources';
import type { Stage } from './stage';

/** What a change to a language can break. */
const MIGRATION_CHECKS: Check[] = [brokenReferences, acceptedNegatives];
/** What only a change to the corpus can. */
const INTEGRITY_CHECKS: Check[] = [
  missingReferences,
  tooFewCases,
  weakCases,
  duplicates,
  disagreeingMarkings,
  unmarkedRecordings,
  unmarkedDocuments,
  lateDates,
  malformedPatterns,
  malformedConformance,
];

async function faultsFrom(checks: readonly Check[], review: Review): Promise<string[]> {
  const faults: string[] = [];
  for (const check of checks) faults.push(...(await check(review)));
  return faults;
}

/** Runs every check, and only then stops, so that one run shows all that there is to mend. */
export const validateRefs: Stage = (bench, monitor) =>
  withVerifier(bench, monitor, async (verifier) => {
    const { problems, faults: unread } = surveyOf(bench);
    const isolation = bestIsolation(bench);
    const venues = (await toolchainsOf(bench)).map((toolchain) => ({ toolchain, isolation }));
    const { only } = outputs.corpus.read(bench);
    const narrowed = only !== undefined;
    let others: Problem[] | undefined;
    const corpus = (): Problem[] => {
      others ??= narrowed ? surveyCorpus(bench).problems.filter(({ id }) => id !== only) : [];
      return [...problems, ...others];
    };
    const review = { bench, monitor, verifier, venues, problems, corpus, narrowed };

    // The host's own checks run while the toolchains do. Neither may outlive the verifier.
    const running = [
      faultsFrom(MIGRATION_CHECKS, review),
      faultsFrom(INTEGRITY_CHECKS, review),
    ] as const;
    await Promise.allSettled(running);
    const [broken, unsound] = await Promise.all(running);
    const faults = [...unread, ...broken, ...unsound];
    if (broken.length > 0) await stop(bench, monitor, 'reference_migration_required', faults);
    if (faults.length > 0) await stop(bench, monitor, 'corpus_integrity_failed', faults);

    const usage: Usage = narrowed || !bench.features ? new Map() : await usageOf(review);
    outputs.coverage.write(bench, narrowed ? [] : await coverageOf(review, usage));
    outputs.conformance.write(bench, narrowed ? [] : await conformanceOf(review));
    outputs.problemSet.write(bench, {
      problem_set_hash: problemSetHashes(problems),
      corpora: bench.problems.map(originOf),
      // One id may stand in several languages, as in MultiPL-E. A change to any is a change to it.
      problems: groupsOf(problems, ({ id }) => id).map((same) => ({
        id: same[0].id,
        digest: same.length === 1 ? same[0].digest : digestOf(same.map(({ digest }) => digest)),
        training_eligible: same.every(({ trainingEligible }) => trainingEligible),
        anchor: same[0].kind === 'parallel' && same[0].anchor,
        features: usage.get(same[0].id) ?? {},
      })),
    });
  });
