import { realpathSync } from 'node:fs';
import { isSameStratum, pairArms, talliesByProblem, type PairOptions } from '@langbench/analysis';
import { loadResults } from '@langbench/corpus';
import { firstText, shown } from '@langbench/files';
import { InputError, type ArmResults, type Pairing, type Bundle } from '@langbench/records';
import { oneLine, stratumName } from '@langbench/report';
import { replay } from './replay';

export interface CompareOptions extends PairOptions {
  /** Public keys whose bundles are accepted, besides this machine's own. */
  trust: readonly string[];
  /** The bench whose trust list counts too. */
  config?: string;
}

interface Source {
  file: string;
  arms: ArmResults[];
  notes: string[];
}

/** Each stratum is a benchmark of its own, and an incomplete run enters no comparison. */
function fromRun(file: string, run: Bundle['run']): Source {
  if ('faults' in run || !run.report.run_complete)
    return { file, arms: [], notes: [`${shown(file)} is left out, since its run is incomplete`] };
  const { arms, report } = run;
  const results = report.arms.flatMap((score) => {
    const samples = arms
      .find(({ arm }) => arm.id === score.arm.id)!
      .samples.filter((sample) => isSameStratum(sample, score));
    // Anchors that stand in for T1 are samples of another tier, and are compared there.
    if (samples.length === 0) return [];
    return { name: score.arm.id, benchmark: stratumName(score), counts: talliesByProblem(samples) };
  });
  return { file, arms: results, notes: [] };
}

/** By its first key alone, since a bundle may be too large for a string. */
const isBundle = (file: string): boolean => /"format":\s*"langbench-bundle\//.test(firstText(file));

function load(file: string, { trust, config }: CompareOptions): Source {
  return isBundle(file)
    ? fromRun(file, replay(file, trust, config))
    : { file, arms: loadResults(file), notes: [] };
}

/** A name that would stand for two files' arms takes its file's path too. */
function namedApart(sources: readonly Source[]): ArmResults[] {
  const clashes = (arm: ArmResults, other: ArmResults): boolean =>
    arm.name === other.name &&
    (arm.benchmark === null || other.benchmark === null || arm.benchmark === other.benchmark);
  return sources.flatMap((source) => {
    const others = sources.filter((other) => other !== source).flatMap(({ arms }) => arms);
    return source.arms.map((arm) =>
      others.some((other) => clashes(arm, other))
        ? { ...arm, name: `${shown(source.file)}:${arm.name}` }
        : arm,
    );
  });
}

/** Paired tests over anyone's per-problem results. Nothing enters a store. */
export function compare(files: readonly string[], options: CompareOptions): Pairing {
  const sources = files.map((file) => load(file, options));
  const paths = files.map((file) => realpathSync(file));
  const repeated = files.find((_, index) => paths.indexOf(paths[index]!) < index);
  if (repeated) throw new InputError(`${shown(repeated)}: is given twice; name each file once`);

  const pairing = pairArms(namedApart(sources), options);
  const notes = [...sources.flatMap((source) => source.notes), ...pairing.notes];
  if (pairing.pairs.length > 0) return { ...pairing, notes };
  throw new InputError(
    `${files.map(shown).join(', ')}: nothing to compare: ${oneLine(notes[0]!)}. Give the results of two or more arms on the same problems`,
  );
}
