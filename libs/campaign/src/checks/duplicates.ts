import { referenceOf, type Problem } from '@langbench/corpus';
import { languageOf, skeletonOf, type Language } from '@langbench/languages';
import { outputs } from '../outputs';
import { problemsIn } from '../sources';
import type { Check } from './review';

/** Two problems with the same key are duplicates, in the way that `likeness` says. */
interface Trait {
  key: string;
  problem: Problem;
  place: string;
  likeness: string;
}

function statementTrait(problem: Problem): Trait[] {
  const words = problem.statement?.toLowerCase().split(/\s+/).join(' ');
  const key = `statement ${problem.language} ${words}`;
  return words
    ? [{ key, problem, place: problem.place, likeness: 'has the same statement as' }]
    : [];
}

function referenceTraits(language: Language, problem: Problem, templates: boolean): Trait[] {
  const reference = referenceOf(problem, language.extension);
  if (!reference || !language.dialect) return [];
  const { exact, template } = skeletonOf(reference.code, language.dialect);
  const trait = (key: string, upTo: string): Trait => ({
    key: `${language.name} ${upTo} ${key}`,
    problem,
    place: reference.place,
    likeness: `is, but for ${upTo}, the same program as`,
  });
  const renamed = trait(exact, 'names');
  return templates && problem.kind === 'parallel'
    ? [renamed, trait(template, 'names and constants')]
    : [renamed];
}

function describe(first: Trait, second: Trait): string {
  const one = first.problem;
  const other = second.problem;
  const heldOut = one.trainingEligible ? other : one;
  const harm =
    one.trainingEligible === other.trainingEligible
      ? 'One problem would count twice'
      : `Training on one gives away held-out problem "${heldOut.id}"`;
  return `${second.place}:1: ${second.likeness} ${first.place}. ${harm}; remove one, or make them differ`;
}

/** Public sets are left as they are: only a corpus that records its authorship is ours to mend. */
export const duplicates: Check = ({ bench, problems, corpus }) => {
  const { refuse_duplicates } = outputs.preregistration.read(bench).corpus;
  if (refuse_duplicates === 'none') return [];
  const authored = corpus().filter(({ authorship }) => authorship);
  const traits = [
    ...bench.languages
      .map(languageOf)
      .flatMap((language) =>
        problemsIn(language, authored).flatMap((problem) =>
          referenceTraits(language, problem, refuse_duplicates === 'templates'),
        ),
      ),
    ...authored.flatMap(statementTrait),
  ];

  const reviewed = new Set(problems);
  const firsts = new Map<string, Trait>();
  const faults = new Map<string, string>();
  for (const trait of traits) {
    const first = firsts.get(trait.key) ?? trait;
    firsts.set(trait.key, first);
    const pair = JSON.stringify([first.problem.id, trait.problem.id]);
    const concerned = reviewed.has(first.problem) || reviewed.has(trait.problem);
    if (first !== trait && concerned && !faults.has(pair)) faults.set(pair, describe(first, trait));
  }
  return [...faults.values()];
};
