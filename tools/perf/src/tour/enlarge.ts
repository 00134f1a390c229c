/** Makes a bench some times larger. The copies differ, since identical programs run only once. */
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { loadBench } from '@langbench/campaign';
import { isFolder } from '@langbench/corpus';
import {
  filesUnder,
  readJsonLines,
  readText,
  writeJsonLines,
  writeText,
  yaml,
} from '@langbench/files';
import { Recorded } from '@langbench/sampling';
import type { YAMLSeq } from 'yaml';

/** Spaces after the line that opens a block change no program's meaning. */
const varied = (code: string, copy: number): string =>
  code.replace(/[{:]$/m, `$&${' '.repeat(copy)}`);

function edit(file: string, change: (text: string) => string): void {
  writeText(file, change(readText(file)));
}

function withCasesRotated(text: string, copy: number): string {
  const document = yaml().parseDocument(text);
  const cases = (document.get('cases') as YAMLSeq | undefined)?.items;
  cases?.push(...cases.splice(0, copy));
  return document.toString();
}

function copyProblems(corpus: string, copies: readonly number[]): void {
  const folders = readdirSync(corpus).map((name) => join(corpus, name));
  for (const folder of folders.filter(isFolder)) {
    for (const copy of copies) {
      cpSync(folder, `${folder}-${copy}`, { recursive: true });
      for (const file of filesUnder(`${folder}-${copy}`))
        edit(file, (text) => (file.endsWith('.yaml') ? withCasesRotated : varied)(text, copy));
    }
  }
}

/** The further problems are validated and the further models verified: no recording has both. */
export function enlarge(config: string, times: number): void {
  const bench = loadBench(config);
  const copies = Array.from({ length: times - 1 }, (_, at) => at + 1);
  copyProblems(bench.problems[0]!, copies);
  edit(bench.preregistration, (text) => text.replace(/(?<=refuse_duplicates: ).*/, 'none'));

  const recorded = bench.models.filter((model) => model.provider === 'replay');
  const further = recorded.flatMap((model) =>
    copies.map((copy) => {
      const recording = model.recording.replace(/\.jsonl$/, `-${copy}$&`);
      const rows = readJsonLines(model.recording, Recorded).map(({ value: row }) => ({
        ...row,
        reply: { ...row.reply, text: varied(row.reply.text, copy) },
      }));
      writeJsonLines(recording, rows);
      const { id, provider, released, base, card } = model;
      return { id: `${id}-${copy}`, provider, recording, released, base, card };
    }),
  );
  edit(config, (text) => {
    const fields = yaml().parse(text);
    return yaml().stringify({ ...fields, models: [...fields.models, ...further] });
  });
}
