/** Holds a bench to the design that was preregistered. */
import type { Problem } from '@langbench/corpus';
import { openYaml, readYaml, shown } from '@langbench/files';
import { satisfiesPin, type Toolchain } from '@langbench/languages';
import { CheckFailure, digestOf, Preregistration } from '@langbench/records';
import { z } from 'zod';
import type { Bench } from '../bench';
import { toolchainOf } from '../judging/machine';
import { isNarrowed, outputs } from '../outputs';

/** A field of the design, and how the campaign departs from it. */
type Departure = [path: string[], how: string];

function refuse(bench: Bench, departures: readonly Departure[]): void {
  if (departures.length === 0) return;
  const { placeOf } = openYaml(bench.preregistration, Preregistration);
  const faults = departures.map(
    ([path, how]) => `${placeOf(['design', ...path])}: design.${path.join('.')}: ${how}`,
  );
  const advice =
    'The campaign departs from its preregistration. Change the one, or supersede the other';
  throw new CheckFailure([...faults, advice].join('\n'));
}

/** Neither order nor letter case counts. A list that was not preregistered is open. */
function listDepartures(field: string, fixed: string[] | undefined, found: string[]): Departure[] {
  const sorted = (names: string[]): string => [...new Set(names)].toSorted().join(', ');
  const folded = (names: string[]): string => sorted(names.map((name) => name.toLowerCase()));
  if (!fixed || folded(fixed) === folded(found)) return [];
  return [[[field], `is ${sorted(fixed)}, and the bench has ${sorted(found) || 'none'}`]];
}

function panelDepartures(fixed: string | undefined, { panel }: Bench): Departure[] {
  if (!panel) return fixed ? [[['panel'], 'is given, and the bench has no panel']] : [];
  const digest = digestOf(readYaml(panel, z.unknown()));
  if (digest === fixed) return [];
  const how = `${fixed ? 'is another' : 'is missing'}, and the digest of ${shown(panel)} is ${digest}`;
  return [[['panel'], how]];
}

/** All but the tiers, which are not known until the corpus is read. */
export function assertDesign(bench: Bench, toolchains: readonly Toolchain[]): void {
  const { design } = outputs.preregistration.read(bench);
  const languages = bench.languages.map(({ name }) => name);
  const pins = Object.entries(design.toolchains).flatMap(([name, pin]): Departure[] => {
    const path = ['toolchains', name];
    if (!languages.includes(name)) return [[path, 'is no language of the bench']];
    const version = toolchainOf(name, toolchains)?.version;
    return !version || satisfiesPin(version, pin)
      ? []
      : [[path, `is ${pin}, and this machine has ${version}`]];
  });
  refuse(bench, [
    ...listDepartures('conditions', design.conditions, bench.conditions),
    ...listDepartures('languages', design.languages, languages),
    ...listDepartures(
      'models',
      design.models,
      bench.models.map(({ id }) => id),
    ),
    ...panelDepartures(design.panel, bench),
    ...pins,
  ]);
}

export function assertTiers(bench: Bench, corpus: readonly Problem[]): void {
  if (isNarrowed(bench)) return;
  const { tiers } = outputs.preregistration.read(bench).design;
  refuse(
    bench,
    listDepartures(
      'tiers',
      tiers,
      corpus.map(({ tier }) => tier),
    ),
  );
}
