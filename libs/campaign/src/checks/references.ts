import type { Problem } from '@langbench/corpus';
import { languageOf, type LanguageSettings, type Trial } from '@langbench/languages';
import { CheckFailure, type Cases, type Verdict } from '@langbench/records';
import { counted, oneLine } from '@langbench/report';
import { UnsoundToolchain, type Venue } from '@langbench/verify';
import { referencesIn } from '../sources';
import { patternFaults } from './patterns';
import type { Check, Review } from './review';

/** A toolchain that breaks every reference would otherwise cost a run for every case of them all. */
const MOST_TRACED = 10;
const MOST_CASES_SHOWN = 5;

interface Reference extends Trial {
  place: string;
  problem: Problem;
}

function referencesAt({ toolchain }: Venue, problems: readonly Problem[]): Reference[] {
  const language = languageOf(toolchain.settings);
  const readable = problems.filter((problem) => patternFaults(language, problem).length === 0);
  return referencesIn(language, readable).map((reference) => ({
    ...reference,
    oracle: reference.problem.oracle,
  }));
}

function fault(place: string, verdict: Verdict): string {
  return `${place}: ${verdict.class}: ${oneLine(verdict.detail)}`;
}

function casesOf({ oracle }: Trial): Cases | null {
  if (oracle.style === 'structure') return oracle.behaviour;
  return oracle.style === 'cases' ? oracle : null;
}

/** Runs a failed reference on each case alone, to name the lines of those that it fails. */
async function failedCases(
  { verifier }: Review,
  venue: Venue,
  reference: Reference,
): Promise<string[]> {
  const { code, place, problem } = reference;
  const oracle = casesOf(reference);
  if (!oracle || problem.kind === 'imported') return [];
  const tasks = oracle.cases.map((one) => ({ code, oracle: { ...oracle, cases: [one] } }));
  const faults = (await verifier.verify(venue, tasks)).flatMap((verdict, index) =>
    verdict.class === 'pass' ? [] : [fault(`${problem.placeOfCase(index)}: ${place}`, verdict)],
  );
  const rest = faults.splice(MOST_CASES_SHOWN).length;
  return rest > 0 ? [...faults, `${place}: fails ${counted(rest, 'more case')}`] : faults;
}

async function faultsAt(review: Review, venue: Venue): Promise<string[]> {
  const { verifier, monitor, problems } = review;
  const references = referencesAt(venue, problems);
  const verdicts = await verifier.verify(
    venue,
    references.map(({ code, oracle }) => ({ code, oracle })),
    monitor.count(`Checking ${venue.toolchain.settings.name} references`, references.length),
  );
  const failed = references
    .map((reference, index) => ({ reference, verdict: verdicts[index]! }))
    .filter(({ verdict }) => verdict.class !== 'pass');
  const unjudged = failed.find(({ verdict }) => verdict.class === 'infra_error');
  if (unjudged) throw new CheckFailure(fault(unjudged.reference.place, unjudged.verdict));

  const faults = failed.map(async ({ reference, verdict }, index) => {
    const traceable = ['wrong_answer', 'runtime_error'].includes(verdict.class);
    const cases =
      traceable && index < MOST_TRACED ? await failedCases(review, venue, reference) : [];
    return cases.length > 0 ? cases : [fault(reference.place, verdict)];
  });
  return (await Promise.all(faults)).flat();
}

/** A bench.yaml that replaces no template shows none, so here they are to copy. */
function templatesToMend(settings: LanguageSettings): string | undefined {
  const { title, templates } = languageOf(settings);
  if (!templates) return undefined;
  // One line each, since Nx drops blank lines from a task's output.
  const lines = Object.entries(templates).map(
    ([key, text]) => `      ${key}: ${JSON.stringify(text)}`,
  );
  const entry = ['languages:', `  - name: ${settings.name}`, '    templates:', ...lines].join('\n');
  return `${title} refuses the code that langbench writes from these templates. Copy those that the change touches into bench.yaml, and mend them there:\n${entry}`;
}

/** A reference that a syntax change broke would otherwise be counted against the models. */
export const brokenReferences: Check = async (review) => {
  const { venues, problems, verifier, monitor } = review;
  const found = venues.map((venue) =>
    faultsAt(review, venue).catch((error: unknown) => {
      // A syntax change can break our own known-good program too, and that is also a migration.
      if (!(error instanceof UnsoundToolchain && error.verdict.class === 'parse_error'))
        throw error;
      const { settings } = venue.toolchain;
      const advice = templatesToMend(settings);
      if (advice) monitor.log(advice);
      return [fault(`the ${settings.name} templates in bench.yaml`, error.verdict)];
    }),
  );
  const faults = (await Promise.all(found)).flat();
  const count = venues.flatMap((venue) => referencesAt(venue, problems)).length;
  if (faults.length === 0 && count > 0)
    monitor.log(
      `Every reference passes: ${counted(count, 'reference')}, ${verifier.executed} run now.`,
    );
  return faults;
};
