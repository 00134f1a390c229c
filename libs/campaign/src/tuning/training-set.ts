/** What a trainer may learn from, in the very words that a campaign will ask in. */
import { loadProblems, referenceOf } from '@langbench/corpus';
import { assertApart, readYaml, shown, writeJsonLines } from '@langbench/files';
import { languageOf } from '@langbench/languages';
import { InputError, Preregistration, type Monitor } from '@langbench/records';
import { counted } from '@langbench/report';
import { fenced, openingFor } from '@langbench/sampling';
import { languageNamed, loadBench } from '../bench';
import { inputsOf, problemsIn } from '../sources';

export interface TrainingSetOptions {
  language?: string | undefined;
  out: string;
}

/** One chat a line: a training-eligible problem's prompt under C0, and its reference as the reply. */
export function writeTrainingSet(
  config: string,
  options: TrainingSetOptions,
  monitor: Monitor,
): void {
  const bench = loadBench(config);
  assertApart({ out: options.out }, inputsOf(config, bench));
  const language = languageOf(languageNamed(bench, options.language));
  const { stated_confidence } = readYaml(bench.preregistration, Preregistration).sampling;
  const wording = { language, context: '', askConfidence: stated_confidence };
  const chats = problemsIn(language, loadProblems(bench.problems)).flatMap((problem) => {
    const reference = referenceOf(problem, language.extension);
    if (!problem.trainingEligible || !reference) return [];
    const messages = [
      { role: 'user', content: openingFor(problem, wording) },
      { role: 'assistant', content: fenced(reference.code, language) },
    ];
    return [{ problem: problem.id, messages }];
  });
  if (chats.length === 0) {
    throw new InputError(
      `${shown(config)}: no problem with a ${language.title} reference has training_eligible: true`,
    );
  }
  writeJsonLines(options.out, chats);
  monitor.log(`Wrote ${counted(chats.length, 'example')} to ${shown(options.out)}`);
}
