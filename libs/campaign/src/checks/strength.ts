/** Whether the cases tell a right program from one that is nearly right. */
import { closing, harness } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { digestOf, type Strength } from '@langbench/records';
import { counted } from '@langbench/report';
import type { Venue } from '@langbench/verify';
import { openCache } from '../cache';
import { outputs } from '../outputs';
import { isParallel } from './completeness';
import { measureStrength, type Subject } from './mutation';
import type { Check, Review } from './review';

type Measured = Subject & { strength: Strength };

/** Rounded down, so that a miss never reads as the threshold. */
function percent(rate: number): string {
  return `${Math.floor(1000 * rate + 1e-9) / 10}%`;
}

function tally(group: readonly Measured[]): { rate: number; text: string } {
  const mutants = group.reduce((sum, { strength }) => sum + strength.mutants, 0);
  const killed = mutants - group.flatMap(({ strength }) => strength.survivors).length;
  const rate = mutants === 0 ? 1 : killed / mutants;
  return { rate, text: `kill ${killed} of ${counted(mutants, 'mutant')} (${percent(rate)})` };
}

function survivorsIn(group: readonly Measured[]): string[] {
  return group.flatMap(({ place, strength }) =>
    strength.survivors.map(
      ({ line, diff }) => `  ${place}:${line}: survives\n${diff.replaceAll(/^/gm, '    ')}`,
    ),
  );
}

function shortfall(whose: string, group: readonly Measured[], least: number): string {
  const headline = `${whose} ${tally(group).text}, and the preregistration asks for ${percent(least)}; add cases that these fail, or take redundant code out of the reference`;
  return [headline, ...survivorsIn(group)].join('\n');
}

/** Only a problem whose cases or reference changed is measured again. */
function measured(review: Review, venue: Venue): Promise<Measured[]> {
  const { extension } = languageOf(venue.toolchain.settings);
  const subjects = review.problems.filter(isParallel).flatMap((problem) => {
    const reference = problem.references.get(extension);
    return reference ? [{ problem, ...reference }] : [];
  });
  const context = [harness().digest, venue.toolchain.digest];
  const keys = new Map(
    subjects.map(({ problem: { id, digest }, code }) => [
      id,
      digestOf([context, id, digest, code]),
    ]),
  );
  return closing(openCache<Strength>(review.bench, 'strength'), async (shelf) => {
    const known = ({ problem }: Subject): Strength | undefined => shelf.get(keys.get(problem.id)!);
    const fresh = await measureStrength(
      review,
      venue,
      subjects.filter((one) => !known(one)),
    );
    shelf.put(fresh.map((strength) => [keys.get(strength.problem)!, strength]));
    return subjects.flatMap((subject) => {
      const strength = known(subject);
      return strength ? [{ ...subject, strength }] : [];
    });
  });
}

/** The cases are the same in every language, so the first that can make mutants speaks for all. */
export const weakCases: Check = async (review) => {
  const { bench, monitor, venues, problems, narrowed } = review;
  const { min_problem_kill_rate, min_tier_kill_rate } = outputs.preregistration.read(bench).corpus;
  if (min_problem_kill_rate + min_tier_kill_rate === 0 || !problems.some(isParallel)) return [];
  const venue = venues.find(({ toolchain }) => languageOf(toolchain.settings).mutate);
  if (!venue) {
    monitor.log('Test strength is not measured: none of these languages can make mutants.');
    return [];
  }

  const all = await measured(review, venue);
  outputs.strength.write(
    bench,
    all.map(({ strength }) => strength),
  );
  const faults = all
    .filter((one) => tally([one]).rate < min_problem_kill_rate)
    .map((one) => {
      const place = one.problem.placeOfCase(one.problem.examples.length);
      return shortfall(`${place}: the cases`, [one], min_problem_kill_rate);
    });
  for (const tier of new Set(all.map(({ problem }) => problem.tier))) {
    const group = all.filter(({ problem }) => problem.tier === tier);
    const whose = `The cases of ${narrowed ? group[0]!.problem.id : tier}`;
    if (!narrowed && tally(group).rate < min_tier_kill_rate)
      faults.push(shortfall(whose, group, min_tier_kill_rate));
    if (faults.length === 0)
      monitor.log(
        [`${whose} ${tally(group).text}.`, ...(narrowed ? survivorsIn(group) : [])].join('\n'),
      );
  }
  return faults;
};
