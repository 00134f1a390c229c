/** All that is said to a model around a problem's own prompt. */
import type { Language } from '@langbench/languages';
import { digestOf, type Cases, type Signature } from '@langbench/records';
import { promptFor, type Posed } from './prompt';

const CONFIDENCE_ASKED =
  'After the code block, add one line such as "Confidence: 70%", giving the chance that your code is right.';
/** It matches where nothing is stated too, so that a run of blank lines is read only once. */
const CONFIDENCE_STATED = /^[\s*_#/>-]*(?:confidence[\s*_]*[:=][\s*_]*(\d*\.?\d+) *(%?).*$)?/gim;

export interface Wording {
  language: Language;
  /** What the condition shows of the language. */
  context: string;
  askConfidence: boolean;
}

/** The context comes first, for servers that cache what prompts begin with. */
export function openingFor(problem: Posed, { language, context, askConfidence }: Wording): string {
  return [context, promptFor(problem, language), askConfidence && CONFIDENCE_ASKED]
    .filter(Boolean)
    .join('\n\n');
}

export function feedbackFor(diagnostics: string, { language, askConfidence }: Wording): string {
  return [
    `The ${language.title} compiler rejected that:`,
    `\`\`\`\n${diagnostics.trim()}\n\`\`\``,
    'Reply with the whole corrected code in one code block, with no explanation.',
    ...(askConfidence ? [CONFIDENCE_ASKED] : []),
  ].join('\n\n');
}

/** The last confidence that a reply states, and the reply without such lines, which are not code. */
export function confidenceIn(reply: string): { confidence: number | null; rest: string } {
  const [, figure, percent] =
    [...reply.matchAll(CONFIDENCE_STATED)].findLast(([, stated]) => stated) ?? [];
  const confidence = Number(figure) / (percent || Number(figure) > 1 ? 100 : 1);
  return {
    confidence: confidence <= 1 ? confidence : null,
    rest: reply.replaceAll(CONFIDENCE_STATED, (text, stated) => (stated ? '' : text)),
  };
}

/** Of every kind of message, with placeholders for what a problem or a context supplies. */
export function templateHash(wording: Wording): string {
  const types = ['int', 'float', 'bool', 'str', { list: 'int' }] as const;
  const signature: Signature = {
    name: 'name',
    parameters: types.map((type, index) => ({ name: `p${index}`, type })),
    returns: 'int',
  };
  const examples = [{ args: [1, 1.5, true, 'a', [1]], returns: 1 }];
  const shared = { statement: '{{statement}}', stub: '{{stub}}', examples };
  const behaviour: Cases = { style: 'cases', signature, cases: [] };
  const authored: Posed[] = [
    { ...shared, kind: 'parallel', oracle: behaviour },
    {
      ...shared,
      kind: 'syntax',
      oracle: { style: 'structure', features: [], patterns: [], behaviour },
    },
  ];
  const problems: Posed[] = [
    { ...shared, kind: 'imported' },
    ...(wording.language.writer ? authored : []),
  ];
  return digestOf([
    ...problems.map((problem) => openingFor(problem, { ...wording, context: '{{context}}' })),
    feedbackFor('{{diagnostics}}', wording),
  ]);
}
