import { basename, join } from 'node:path';
import { metricsOf, type Metrics } from '@langbench/analysis';
import {
  corpusFiles,
  loadProblems,
  loadSamples,
  type OutsideSample,
  type Problem,
} from '@langbench/corpus';
import {
  assertWritable,
  closing,
  openShelf,
  readYaml,
  userCacheFolder,
  writeText,
} from '@langbench/files';
import {
  findToolchain,
  LanguageEntry,
  languageOf,
  settingsNamed,
  type LanguageSettings,
} from '@langbench/languages';
import { InputError, verdict, type Limits, type Monitor, type Verdict } from '@langbench/records';
import { Verifier } from '@langbench/verify';
import { problemsIn } from '../sources';
import { candidateIn } from './candidates';
import { requireSandbox } from './trust';

export interface EvaluateOptions {
  samples: string;
  /** Not needed where the samples hold their problems. */
  problems?: string | undefined;
  /** A language's name, or a YAML file with its settings. Not needed where the problems say. */
  language?: string | undefined;
  out: string;
  /** Without it, those of 1, 10 and 100 that the samples allow. */
  k?: number[] | undefined;
  cache: boolean;
  plain?: boolean | undefined;
  limits: Limits;
}

export interface Evaluation extends Metrics {
  problems: number;
  problemsInFile: number;
  confidence: number;
}

const ANALYSIS = { confidence: 0.95, bootstrap_replicates: 2000, seed: 0 };

function chooseLanguage(given: string | undefined, problems: readonly Problem[]): LanguageSettings {
  if (given) return /\.ya?ml$/i.test(given) ? readYaml(given, LanguageEntry) : settingsNamed(given);
  const [label, ...others] = new Set(problems.map(({ language }) => language));
  if (label && others.length === 0) return settingsNamed(label);
  throw new InputError('These problems are in more than one language; name one with --language');
}

function load(options: EvaluateOptions): {
  settings: LanguageSettings;
  problems: Problem[];
  samples: OutsideSample[];
} {
  const held = options.problems ? undefined : loadSamples(options.samples);
  const all = held
    ? [...new Set(held.map(({ problem }) => problem))]
    : loadProblems([options.problems!]);
  const settings = chooseLanguage(options.language, all);
  const language = languageOf(settings);
  const problems = problemsIn(language, all);
  if (problems.length === 0) throw new InputError(`None of these problems is in ${language.title}`);
  const answerable = new Set(problems);
  const samples =
    held?.filter(({ problem }) => answerable.has(problem)) ??
    loadSamples(
      options.samples,
      { problems, name: basename(options.problems!) },
      language.extension,
    );
  return { settings, problems, samples };
}

function chooseK(samples: readonly OutsideSample[], asked: number[] | undefined): number[] {
  const counts = new Map<string, number>();
  for (const { problem } of samples) counts.set(problem.id, (counts.get(problem.id) ?? 0) + 1);
  const [scarcest, n] = [...counts].reduce((least, next) => (next[1] < least[1] ? next : least));
  const tooLarge = asked?.find((k) => k > n);
  if (!tooLarge) return asked ?? [1, 10, 100].filter((k) => k <= n);
  throw new InputError(
    `pass@${tooLarge} needs ${tooLarge} samples of every problem, and "${scarcest}" has ${n}; lower --k`,
  );
}

/** In a folder, JSON lines are no input, and may be the results of an earlier run. */
function filesOf(path: string): string[] {
  return corpusFiles(path).filter((file) => file === path || !/\.jsonl(\.gz)?$/i.test(file));
}

/** The row as it came, with `passed` and `result` as human-eval writes them, and our own fields. */
function resultLine(
  row: string,
  { class: verdictClass, detail }: Verdict,
  route: string | null,
): string {
  const passed = verdictClass === 'pass';
  const result = passed ? 'passed' : verdictClass === 'timeout' ? 'timed out' : `failed: ${detail}`;
  const added = { result, passed, class: verdictClass, route };
  if (/"(result|passed|class|route)"\s*:/.test(row))
    return JSON.stringify({ ...JSON.parse(row), ...added });
  // Spliced as text, so that numbers that JavaScript would round stay as they are.
  return `${row.slice(0, -1)},${JSON.stringify(added).slice(1)}`;
}

/** Scores samples that were drawn elsewhere. Nothing enters a store. */
export async function evaluate(options: EvaluateOptions, monitor: Monitor): Promise<Evaluation> {
  const { settings, problems, samples } = load(options);
  const k = chooseK(samples, options.k);
  assertWritable(
    { out: options.out },
    {
      samples: filesOf(options.samples),
      problems: options.problems && filesOf(options.problems),
      "language's settings": options.language,
    },
  );
  requireSandbox();

  const language = languageOf(settings);
  const venue = { toolchain: await findToolchain(settings), isolation: 'bubblewrap' } as const;
  const candidates = samples.map(({ text, problem }) => candidateIn(text, problem, language));
  const tasks = candidates.flatMap((candidate, index) =>
    candidate ? [{ code: candidate.code, oracle: samples[index]!.problem.oracle }] : [],
  );
  const { limits, plain } = options;
  const cache =
    options.cache && !plain ? openShelf(join(userCacheFolder(), 'verdicts.db')) : undefined;
  const ran = await closing(
    new Verifier({ limits, signal: monitor.signal, cache, plain }),
    (verifier) => verifier.verify(venue, tasks, monitor.count('Verifying', tasks.length)),
  );
  let next = 0;
  const verdicts = candidates.map((candidate) =>
    candidate ? ran[next++]! : verdict('no_code', 'no code'),
  );

  writeText(
    options.out,
    samples
      .map(
        ({ row }, index) =>
          `${resultLine(row, verdicts[index]!, candidates[index]?.route ?? null)}\n`,
      )
      .join(''),
  );
  const judged = samples.map(({ problem }, index) => ({
    problem: problem.id,
    verdict: verdicts[index]!,
  }));
  return {
    ...metricsOf(judged, { ...ANALYSIS, k }),
    problems: new Set(samples.map(({ problem }) => problem.id)).size,
    problemsInFile: problems.length,
    confidence: ANALYSIS.confidence,
  };
}
