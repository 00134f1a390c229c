/** What a prompt shows of a language under each condition. */
import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import { packageFile, readSource, shown } from '@langbench/files';
import type { Language } from '@langbench/languages';
import { InputError, type Condition } from '@langbench/records';
import { z } from 'zod';
import { fenced } from './prompt';

const PARTS = ['grammar', 'examples', 'reference'] as const;
type Part = (typeof PARTS)[number];

/** Each condition adds one part to those of the condition before it. */
const ADDS: Record<Condition, Part | undefined> = {
  C0: undefined,
  C1: 'grammar',
  C2: 'examples',
  C3: 'reference',
};

/** How much of the first language's C3 context another's must come to. */
const MATCHED = 0.8;

/** One language's entry under `contexts` in bench.yaml. */
export function contextSchema(paths: z.ZodType<string[]>) {
  return z.partialRecord(z.enum(PARTS), paths);
}
export type ContextFiles = Partial<Record<Part, string[]>>;

export interface Context {
  language: Language;
  condition: Condition;
  text: string;
  files: string[];
}

function filesOf(part: Part, { name }: Language, given: ContextFiles | undefined): string[] {
  const shipped = packageFile('fixtures', 'contexts', name, `${part}.md`);
  return given?.[part] ?? (existsSync(shipped) ? [shipped] : []);
}

function textOf(file: string, language: Language): string {
  const source = readSource(file);
  const text = (language.documentationIn?.(file, source) ?? source).trim();
  if (!text) throw new InputError(`${shown(file)}: holds no text to show a model`);
  return extname(file).toLowerCase() === language.extension ? fenced(text, language) : text;
}

/** Undefined where the language has no such condition. Only one with a grammar has C1 and C2. */
function contextOf(
  language: Language,
  condition: Condition,
  given: ContextFiles | undefined,
): Context | undefined {
  const added = ADDS[condition];
  if (!added) return { language, condition, text: '', files: [] };
  if (condition !== 'C3' && filesOf('grammar', language, given).length === 0) return undefined;
  if (filesOf(added, language, given).length === 0) {
    throw new InputError(
      `${condition} needs a file of ${language.title}'s ${added}; name it in bench.yaml, as contexts.${language.name}.${added}`,
    );
  }
  const sections = PARTS.slice(0, PARTS.indexOf(added) + 1)
    .map((part) => ({ part, files: filesOf(part, language, given) }))
    .filter(({ files }) => files.length > 0);
  const text = sections
    .flatMap(({ part, files }) => [
      `# ${language.title} ${part}`,
      ...files.map((file) => textOf(file, language)),
    ])
    .join('\n\n');
  return { language, condition, text, files: sections.flatMap(({ files }) => files) };
}

/** As many whole paragraphs and code blocks as fit. */
function cutTo(text: string, size: number): string {
  const ends = [...`${text}\n\n`.matchAll(/^```[^]*?^```|\n\n/gm)]
    .filter(([found]) => found === '\n\n')
    .map(({ index }) => index);
  return text.slice(0, ends.findLast((end) => end <= size) ?? 0);
}

function matched(context: Context, yardstick: Context): Context {
  const text = cutTo(context.text, yardstick.text.length);
  if (text.length >= MATCHED * yardstick.text.length) return { ...context, text };
  const { title, name } = context.language;
  throw new InputError(
    `${context.files.map(shown).join(', ')}: gives ${title} ${text.length} characters under C3, against ${yardstick.language.title}'s ${yardstick.text.length}. ` +
      `Contexts must be of matched size: name a longer one in bench.yaml, as contexts.${name}.reference`,
  );
}

/** Under C3, every language gets as much as the first that has a grammar, or else the first. */
export function contextsFor(
  languages: readonly Language[],
  conditions: readonly Condition[],
  given: Record<string, ContextFiles>,
): Context[] {
  const stray = Object.keys(given).find((key) => !languages.some(({ name }) => name === key));
  if (stray) throw new InputError(`contexts.${stray}: "${stray}" is not among the languages`);
  const contexts = languages.flatMap((language) =>
    conditions.flatMap((condition) => contextOf(language, condition, given[language.name]) ?? []),
  );
  const unused = conditions.find((one) => !contexts.some(({ condition }) => condition === one));
  if (unused)
    throw new InputError(`${unused} needs a language with a grammar; name one under contexts`);

  const full = contexts.filter(({ condition }) => condition === 'C3');
  const yardstick =
    full.find(({ language }) => filesOf('grammar', language, given[language.name]).length > 0) ??
    full[0];
  return contexts.map((context) =>
    full.includes(context) && context !== yardstick ? matched(context, yardstick!) : context,
  );
}
