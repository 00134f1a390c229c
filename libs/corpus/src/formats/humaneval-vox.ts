/** Vox's own corpus: a manifest, and a spec, a reference and tests for each fixture. */
import { dirname, resolve } from 'node:path';
import { GivenPath, openYaml, readSource, readToml, shown } from '@langbench/files';
import { Day, InputError } from '@langbench/records';
import { z } from 'zod';
import { loadEach, type OnFault } from '../faults';
import { imported, markingIn, type ImportedProblem, type Source } from '../problem';

export const MANIFEST = 'manifest.v1.yaml';

const Fixture = z.object({
  id: z.string('expected an id in quotes, such as "001"'),
  slug: z.string(),
  added_at: Day,
  training_eligible: z.boolean(),
  files: z.object({ spec: GivenPath, reference: GivenPath, tests: GivenPath }),
});

const Manifest = z.object({
  corpus: z
    .object({ count_current: z.int().optional(), held_out_current: z.int().optional() })
    .nullish(),
  fixtures: z.array(Fixture),
});

const eligibility = { training_eligible: z.boolean().optional() };
const Spec = z.object({
  ...eligibility,
  problem: z.object({ ...eligibility, prompt: z.string().trim(), signature: z.string().trim() }),
});

function loadFixture(
  root: string,
  fixture: z.infer<typeof Fixture>,
  placeOf: (key: string) => string,
): ImportedProblem {
  const source = (name: string): Source => ({
    code: readSource(resolve(root, name)),
    place: shown(resolve(root, name)),
  });
  const file = resolve(root, fixture.files.spec);
  const reference = source(fixture.files.reference);
  const tests = source(fixture.files.tests);
  const spec = readToml(file, Spec);
  const { prompt, signature } = spec.problem;
  const entryPoint = /(\w+)\s*(?:\[[^\]]*\])?\(/.exec(signature)?.[1];
  if (!entryPoint) throw new InputError(`${shown(file)}: problem.signature names no function`);
  const inSpec = [spec, spec.problem].flatMap(({ training_eligible }) => training_eligible ?? []);
  const lines = readSource(file).split('\n');
  const placeSaying = (value: boolean): string =>
    `${shown(file)}:${lines.findIndex((line) => new RegExp(`training_eligible\\W+${value}`).test(line)) + 1}`;
  const markings = [
    ...inSpec.map((trainingEligible) => ({
      trainingEligible,
      place: placeSaying(trainingEligible),
    })),
    markingIn(reference),
    markingIn(tests),
  ];
  return imported({
    id: fixture.id,
    language: 'vox',
    trainingEligible: fixture.training_eligible,
    authorship: {
      file,
      addedAt: fixture.added_at,
      placeOf,
      markings,
    },
    statement: prompt,
    stub: `${signature.replace(/\s*\{$/, '')} {\n`,
    oracle: { style: 'asserts', entryPoint, tests: tests.code, reference: reference.code },
    place: reference.place,
  });
}

export function loadManifest(file: string, onFault: OnFault): ImportedProblem[] {
  const { value, placeOf } = openYaml(file, Manifest);
  return loadEach(
    [...value.fixtures.entries()],
    ([index, fixture]) =>
      loadFixture(dirname(file), fixture, (key) => placeOf(['fixtures', index, key])),
    onFault,
  );
}

/** Each count that a manifest gives of its own fixtures, in a key or its opening comment, and gets wrong. */
export function manifestMiscounts(file: string): string[] {
  const { value, placeOf } = openYaml(file, Manifest);
  const heldOut = value.fixtures.filter(({ training_eligible }) => !training_eligible).length;
  const header = readSource(file)
    .split(/^(?:corpus|fixtures):/m, 1)[0]!
    .split('\n');
  const counts = [
    {
      place: placeOf(['corpus', 'count_current']),
      said: value.corpus?.count_current,
      real: value.fixtures.length,
      what: 'fixtures',
    },
    ...[
      { place: placeOf(['corpus', 'held_out_current']), said: value.corpus?.held_out_current },
      ...header.map((line, index) => ({
        place: `${shown(file)}:${index + 1}`,
        said: /#.*?(?<![\w.≥>])(\d+) held[- ]out/i.exec(line)?.[1],
      })),
    ].map((count) => ({ ...count, real: heldOut, what: 'held out' })),
  ];
  return counts
    .filter(({ said, real }) => said !== undefined && Number(said) !== real)
    .map(
      ({ place, said, real, what }) =>
        `${place}: counts ${said} ${what}, and the list has ${real}; correct it`,
    );
}
