import { existsSync } from 'node:fs';
import { join, relative } from 'node:path';
import { DraftFile, isOneProblem, isOwnFormat, MARKER } from '@langbench/corpus';
import { checked, flowYaml, packageFile, shown } from '@langbench/files';
import { languageOf, stubFor, type Language } from '@langbench/languages';
import { InputError, type Signature, type Value, type ValueType } from '@langbench/records';
import { z } from 'zod';
import { loadBench } from '../bench';
import { authoringLanguages } from './languages';

export interface Draft {
  id: string;
  signature?: string;
  /** Makes it a problem of this language's syntax tier. */
  language?: string;
  statement?: string;
  topic: string;
  difficulty: string;
  heldOut: boolean;
}

const Id = z.string().regex(/^[a-z0-9]+(?:[-_][a-z0-9]+)*$/, 'expected a name like ferry-trips');
const BLANKS = { int: 0, float: 0, bool: false, str: '' };
const blank = (type: ValueType): Value => (typeof type === 'string' ? BLANKS[type] : []);

function marker({ dialect }: Language, heldOut: boolean): string {
  const opener = ['//', '#', '--'].find((one) => new RegExp(dialect!.comment).test(one));
  return heldOut ? `${opener} ${MARKER}\n` : '';
}

/** It compiles as it stands. */
function stub(language: Language, signature: Signature): string {
  const result = language.writer!.literal(blank(signature.returns), signature.returns);
  return `${stubFor(language, signature)}    return ${result}\n${language.dialect!.braces ? '}\n' : ''}`;
}

function caseLines({ parameters }: Signature): string[] {
  const args = `  - { args: ${flowYaml(parameters.map(({ type }) => blank(type)))} }`;
  return ['examples:', args, '# prettier-ignore', 'cases:', args];
}

function problemFile(folder: string, draft: Draft, signature: Signature | undefined): string {
  const schema = relative(folder, packageFile('contracts', 'schemas', 'problem.schema.json'));
  const statement = draft.statement?.trim().replaceAll(/^/gm, '  ');
  return [
    `# yaml-language-server: $schema=${schema}`,
    ...(draft.language ? ['tier: T2', `language: ${draft.language}`] : ['tier: T3']),
    `topic: ${flowYaml(draft.topic)}`,
    `difficulty: ${draft.difficulty}`,
    `added_at: ${new Date().toISOString().slice(0, 10)}`,
    `training_eligible: ${!draft.heldOut}`,
    ...(signature ? [`signature: ${flowYaml(draft.signature)}`] : []),
    'statement: |',
    ...(statement ? [statement] : []),
    ...(draft.language ? ['features: []', 'structure: []'] : []),
    ...(signature ? caseLines(signature) : []),
    '',
  ].join('\n');
}

function withSyntaxTier(languages: Language[], label: string): Language {
  const able = languages.filter(({ inspect }) => inspect);
  const language = able.find(({ name }) => name === label.toLowerCase());
  if (language) return language;
  const names = able.map(({ name }) => name).join(', ');
  throw new InputError(`--language: "${label}" has no syntax tier; choose from ${names}`);
}

/** The files of a new problem in a bench's first folder of problems. Nothing is written. */
export function scaffold(
  config: string,
  draft: Draft,
): { folder: string; files: Map<string, string> } {
  const bench = loadBench(config);
  const corpus = bench.problems.find(
    (path) => !existsSync(path) || (isOwnFormat(path) && !isOneProblem(path)),
  );
  if (!corpus)
    throw new InputError(
      `${shown(config)}: names no folder that a problem can be added to; add one to problems`,
    );
  const folder = join(
    corpus,
    checked(Id, draft.id, () => `"${draft.id}"`),
  );
  if (existsSync(folder))
    throw new InputError(`${shown(folder)}: exists already; choose another id`);
  if (!draft.signature && !draft.language)
    throw new InputError('Give --signature, or --language for a problem of the syntax tier');
  const signature = checked(
    DraftFile.shape.signature,
    draft.signature || undefined,
    () => '--signature',
  );
  const all = authoringLanguages(bench)
    .map(languageOf)
    .filter(({ writer, dialect }) => writer && dialect);
  const languages = draft.language ? [withSyntaxTier(all, draft.language)] : all;

  const files = new Map([['problem.yaml', problemFile(folder, draft, signature)]]);
  for (const language of languages) {
    const head = marker(language, draft.heldOut);
    files.set(
      `reference${language.extension}`,
      head + (signature ? stub(language, signature) : ''),
    );
    if (draft.language) files.set(`negative${language.extension}`, head);
  }
  return { folder, files };
}
