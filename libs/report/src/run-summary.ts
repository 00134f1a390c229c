/** A campaign on about one screen. Whatever is cut short here is whole in the page. */
import type { Report } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import { notices, scope, scoreNote, whatCanBeClaimed, whatChanged, type Lead } from './outline';
import { conditionsOf, coveredShare, scoreTable } from './tables';
import { oneLine, style, table } from './terminal';
import { CONDITION_MEANINGS, counted, few, points, whole } from './words';

const WIDTH = 100;
/** Nx drops an empty line from what a task prints. */
const GAP = '\n \n';
const MOST_ITEMS = 5;
const TONES = { note: style.reset, warning: style.yellow, fault: style.red };

/** Lines that break at spaces, with all but the first set in by `indent`. */
function wrapped(lead: string, text: string, indent = lead.length): string[] {
  const [first, ...words] = oneLine(text).split(' ');
  const lines = [lead + first];
  for (const word of words) {
    if (lines.at(-1)!.length + word.length < WIDTH) lines.push(`${lines.pop()} ${word}`);
    else lines.push(' '.repeat(indent) + word);
  }
  return lines;
}

function section(label: string, texts: readonly string[]): string[] {
  const lead = label.padEnd(9);
  const [first, ...rest] = texts.flatMap((text) => wrapped(' '.repeat(lead.length), text));
  return first ? [style.bold(lead) + first.trimStart(), ...rest] : [];
}

function leadLines(label: string, { headline, items }: Lead): string[] {
  const rest = items.length - MOST_ITEMS;
  return section(label, [
    headline,
    ...items.slice(0, MOST_ITEMS),
    ...(rest > 0 ? [`And ${whole(rest)} more.`] : []),
  ]);
}

const byLanguage = <T extends { language: string }>(rows: readonly T[]) =>
  groupsOf(rows, ({ language }) => language);

/** For each language, the one error that met the most samples in any setting. */
function errorLines({ diagnostics }: Report): string[] {
  return byLanguage(diagnostics).map((rows) => {
    const worst = rows.reduce((a, b) => (b.samples > a.samples ? b : a));
    const { language, share, tier, condition } = worst;
    const line = `${language}, ${points(share)}% of ${tier} ${condition}: ${worst.message}`;
    return oneLine(line).replace(/(?<=^.{89}).{2,}/u, '…');
  });
}

function faultLines({ compiler_faults }: Report): string[] {
  return byLanguage(compiler_faults).map((faults) => {
    const met = faults.flatMap(({ program, failed_samples: count }) =>
      count ? `${program} (${whole(count)})` : [],
    );
    return (
      `${faults[0].language} accepts ${counted(faults.length, 'conformance program')} that it then runs wrongly. ` +
      (met.length > 0
        ? `Failed samples use ${few(met, 3)}.`
        : 'No failed sample is known to use one.')
    );
  });
}

function coverageLines({ coverage }: Report): string[] {
  return byLanguage(coverage).map(
    (rows) =>
      `${rows[0].language}: ${rows.map((row) => `${row.category} ${coveredShare(row)}`).join(', ')}.`,
  );
}

export function runSummary(report: Report): string {
  // A floor that only scores some of the other problems again is left to the page.
  const arms = report.arms.filter(
    ({ tier }) => tier !== 'T1' || report.floor_problems.length === 0,
  );
  const { heads, rows, labels } = scoreTable({ ...report, arms });
  const conditions = conditionsOf(report).map((name) => `${CONDITION_MEANINGS[name]} (${name})`);
  const blocks = [
    [
      ...leadLines('Changed', whatChanged(report)),
      ...leadLines('Claims', whatCanBeClaimed(report)),
    ],
    [
      ...wrapped('', `${scope(report)}, with ${conditions.join(', ')}.`),
      ...table([heads, ...rows.map((row) => row.map(oneLine))], labels),
      style.dim(scoreNote(report)),
    ],
    [
      ...section('Errors', errorLines(report)),
      ...section('Faults', faultLines(report)),
      ...section('Covered', coverageLines(report)),
    ],
    [
      ...notices(report).map(({ tone, text }) => TONES[tone](oneLine(text))),
      ...wrapped('', report.conflict_of_interest).map((line) => style.dim(line)),
    ],
  ];
  return blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join(GAP);
}
