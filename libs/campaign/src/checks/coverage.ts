/** How much of each language the references use. The feature matrix is a folder of examples. */
import { basename, dirname, extname } from 'node:path';
import { corpusFiles } from '@langbench/corpus';
import { readSource } from '@langbench/files';
import { languageOf, type Language } from '@langbench/languages';
import type { Coverage } from '@langbench/records';
import type { Venue } from '@langbench/verify';
import { referencesIn } from '../sources';
import type { Review } from './review';

interface Example {
  category: string;
  name: string;
  source: string;
}

/** `decorator/table.vox` is the example of `decorator.table`. */
function examplesIn(folder: string, { extension }: Language): Example[] {
  return corpusFiles(folder)
    .filter((file) => extname(file) === extension)
    .map((file) => ({
      category: basename(dirname(file)),
      name: basename(file, extension),
      source: readSource(file),
    }));
}

/** By problem and then language, the features that a reference uses. */
export type Usage = Map<string, Record<string, string[]>>;

/** References and examples are probes, so the fingerprint stage has left their readings in the cache. */
export async function usageOf({ problems, venues, verifier }: Review): Promise<Usage> {
  const usage: Usage = new Map(problems.map(({ id }) => [id, {}]));
  for (const venue of venues) {
    const language = languageOf(venue.toolchain.settings);
    const references = referencesIn(language, problems);
    const readings = await verifier.read(
      venue,
      references.map(({ code }) => code),
    );
    for (const [index, { features }] of readings.entries())
      if (features.length > 0) usage.get(references[index]!.problem.id)![language.name] = features;
  }
  return usage;
}

async function coverageAt(
  { bench, verifier }: Review,
  venue: Venue,
  usage: Usage,
): Promise<Coverage[]> {
  const language = languageOf(venue.toolchain.settings);
  const examples = bench.features ? examplesIn(bench.features, language) : [];
  if (examples.length === 0) return [];
  const used = new Set([...usage.values()].flatMap((features) => features[language.name] ?? []));
  const answers = await verifier.read(
    venue,
    examples.map(({ source }) => source),
  );

  const rows = new Map<string, Coverage>();
  for (const [index, { category, name }] of examples.entries()) {
    const empty = { language: language.name, category, covered: [], uncovered: [], lacking: [] };
    const row: Coverage = rows.get(category) ?? empty;
    const unused = answers[index]!.accepted ? row.uncovered : row.lacking;
    (used.has(`${category}.${name}`) ? row.covered : unused).push(name);
    rows.set(category, row);
  }
  return [...rows.values()];
}

export async function coverageOf(review: Review, usage: Usage): Promise<Coverage[]> {
  return (await Promise.all(review.venues.map((venue) => coverageAt(review, venue, usage)))).flat();
}
