/** Writes a problem's expected values from what its references return. */
import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { argumentsFault, DraftFile, isFolder, resultFault, sourcesIn } from '@langbench/corpus';
import {
  closing,
  fileNamed,
  flowYaml,
  openYaml,
  setInYaml,
  shown,
  type YamlEntry,
} from '@langbench/files';
import {
  findToolchain,
  languageOf,
  PinMismatch,
  type LanguageSettings,
} from '@langbench/languages';
import {
  CheckFailure,
  InputError,
  type Monitor,
  type Signature,
  type Value,
} from '@langbench/records';
import { counted, oneLine } from '@langbench/report';
import { matches, Verifier } from '@langbench/verify';
import { isolationHere } from '../judging/trust';
import { benchIfAny } from '../workspace/find-bench';
import { authoringLanguages } from './languages';

const LIMITS = { cpu_seconds: 10, memory_mb: 1024 };

export interface FillOptions {
  /** A bench.yaml whose settings of languages apply. */
  config?: string;
  /** Replaces expected values that the references contradict. */
  overwrite?: boolean;
}

interface DraftCase {
  path: PropertyKey[];
  place: string;
  args: Value[];
  returns?: unknown;
}

interface Unfilled {
  file: string;
  signature: Signature;
  cases: DraftCase[];
}

/** What one reference returned for each case. */
interface Answers {
  name: string;
  values: unknown[];
}

const refusal = (faults: string[]): CheckFailure =>
  new CheckFailure([...faults, 'The file is unchanged.'].join('\n'));

function readDraft(path: string): Unfilled {
  const file = isFolder(path) ? fileNamed(path, 'problem.yaml') : path;
  const { value, placeOf } = openYaml(file, DraftFile.omit({ statement: true }).loose());
  const { signature } = value;
  if (!signature) throw new InputError(`${placeOf([])}: has no signature, so nothing can be run`);
  const cases = (['examples', 'cases'] as const).flatMap((list) =>
    value[list].map(({ args, returns }, index) => ({
      path: [list, index],
      place: placeOf([list, index]),
      args: args as Value[],
      returns,
    })),
  );
  const faults = cases.flatMap(({ place, args }) => {
    const fault = argumentsFault(args, signature);
    return fault ? [`${place}: ${fault}`] : [];
  });
  if (faults.length > 0) throw new InputError(faults.join('\n'));
  return { file, signature, cases };
}

/** A reference's answers, or why it gave none. */
async function answersIn(
  settings: LanguageSettings,
  { file, signature, cases }: Unfilled,
  verifier: Verifier,
  monitor: Monitor,
): Promise<(Answers | string)[]> {
  const { extension, call } = languageOf(settings);
  const reference = sourcesIn(dirname(file), 'reference').get(extension);
  if (!reference || !call) return [];
  const toolchain = await findToolchain(settings).catch((error: unknown) => {
    if (!(error instanceof CheckFailure) || error instanceof PinMismatch) throw error;
    monitor.log(`${reference.place} is not run. ${error.message}`);
  });
  if (!toolchain) return [];
  const [outcome] = await verifier.call({ toolchain, isolation: isolationHere() }, [
    { code: reference.code, signature, inputs: cases.map(({ args }) => args) },
  ]);
  if ('values' in outcome!) return [{ name: basename(reference.place), values: outcome.values }];
  return [`${reference.place}: ${outcome!.class}: ${oneLine(outcome!.detail)}`];
}

/** The entries to write. It refuses the lot if any case is in doubt. */
function agreed(
  { signature, cases }: Unfilled,
  all: readonly Answers[],
  overwrite: boolean,
): YamlEntry[] {
  const faults: string[] = [];
  const entries: YamlEntry[] = [];
  for (const [index, { path, place, returns }] of cases.entries()) {
    const value = all[0]!.values[index];
    const misfit = resultFault(value, signature);
    const same = (other: unknown): boolean => matches(other, value as Value, signature.returns);
    if (misfit) {
      faults.push(`${place}: ${all[0]!.name}: ${misfit}`);
    } else if (!all.every(({ values }) => same(values[index]))) {
      const each = all.map(({ name, values }) => `${name} returns ${flowYaml(values[index])}`);
      faults.push(`${place}: the references disagree: ${each.join(', ')}`);
    } else if (!same(returns)) {
      if (overwrite || (returns ?? null) === null) entries.push({ path, key: 'returns', value });
      else
        faults.push(
          `${place}: expects ${flowYaml(returns)}, and the references return ${flowYaml(value)}; mend them, or pass --overwrite`,
        );
    }
  }
  if (faults.length > 0) throw refusal(faults);
  return entries;
}

export function fill(
  paths: readonly string[],
  options: FillOptions,
  monitor: Monitor,
): Promise<void> {
  const { config, overwrite = false } = options;
  const bench = benchIfAny(config);
  const languages = authoringLanguages(bench);
  // An id will do for a folder, as it does in `--problem`.
  const placeOf = (given: string): string =>
    [given, ...(bench?.problems ?? []).map((corpus) => join(corpus, given))].find(existsSync) ??
    given;
  const drafts = paths.map(placeOf).map(readDraft);
  return closing(new Verifier({ limits: LIMITS, signal: monitor.signal }), async (verifier) => {
    for (const draft of drafts) {
      const found = languages.map((settings) => answersIn(settings, draft, verifier, monitor));
      const outcomes = (await Promise.all(found)).flat();
      const faults = outcomes.filter((one) => typeof one === 'string');
      if (faults.length > 0) throw refusal(faults);
      const all = outcomes.filter((one) => typeof one !== 'string');
      if (all.length === 0)
        throw new CheckFailure(`${shown(dirname(draft.file))}: has no reference that can be run`);
      const entries = agreed(draft, all, overwrite);
      if (entries.length > 0) setInYaml(draft.file, entries);
      monitor.log(
        `${shown(draft.file)}: wrote ${counted(entries.length, 'value')} from ${all.map(({ name }) => name).join(', ')}.`,
      );
    }
  });
}
