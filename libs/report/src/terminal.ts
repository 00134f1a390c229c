import { stripVTControlCharacters } from 'node:util';
import type { ArmScore } from '@langbench/records';
import { Chalk } from 'chalk';
import { classesIn } from './tables';
import { counted, intervalNote, rate } from './words';

// Nx forces colour on even through a pipe, so the stream decides.
export const style = new Chalk({ level: process.stdout.isTTY && !process.env['NO_COLOR'] ? 1 : 0 });

type Scores = Pick<ArmScore, 'samples' | 'pass_at_k' | 'compile_rate' | 'verdicts'>;

/** GitHub Actions obeys `##[name]` anywhere in a line, and Azure Pipelines `##vso[name]`. */
const CI_COMMAND = /##(?=(vso)?\[)/gi;

/** Text that a model or a candidate wrote, made safe to put on one line of a terminal or a log. */
export function oneLine(text: string): string {
  return stripVTControlCharacters(text)
    .replaceAll(/[\p{Cc}\p{Bidi_Control}\s]+/gu, ' ')
    .replaceAll(CI_COMMAND, '## ')
    .trim();
}

/** The first `labels` columns are set left, and the rest right. */
export function table(rows: string[][], labels: number): string[] {
  const widths = rows[0]!.map((_, column) => Math.max(...rows.map((row) => row[column]!.length)));
  const [head = '', ...body] = rows.map((row) =>
    row
      .map((cell, column) =>
        column < labels ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!),
      )
      .join('  '),
  );
  return [style.bold(head), ...body];
}

export function evaluationSummary(
  evaluation: Scores & { problems: number; problemsInFile: number; confidence: number },
): string {
  const { samples, problems, problemsInFile, confidence, pass_at_k, verdicts } = evaluation;
  const scope =
    problems < problemsInFile
      ? style.yellow(
          `a subset, ${problems} of the ${problemsInFile} problems: not comparable with scores on them all`,
        )
      : counted(problems, 'problem');
  const rates = [
    [...pass_at_k.map(({ k }) => `pass@${k}`), 'compiles'],
    [...pass_at_k.map(({ estimate }) => rate(estimate)), rate(evaluation.compile_rate)],
  ];
  const classes = classesIn([evaluation]);
  return [
    `${counted(samples, 'sample')} on ${scope}.`,
    '',
    ...table(rates, 0),
    '',
    ...table([classes, classes.map((name) => String(verdicts[name]))], 0),
    '',
    intervalNote(confidence),
  ].join('\n');
}
