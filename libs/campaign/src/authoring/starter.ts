/** A new workspace's bench: the default campaign, with files of its own to edit and migrate. */
import { readFileSync } from 'node:fs';
import { dirname, posix, resolve } from 'node:path';
import { loadProblems } from '@langbench/corpus';
import { packageFile, portable, readJsonLines, readText, yaml } from '@langbench/files';
import { Recorded } from '@langbench/sampling';
import { loadBench, type Bench } from '../bench';
import { filesAt, recordingsOf } from '../sources';

export interface StarterOptions {
  /** Where the bench goes, from the workspace's root. */
  directory: string;
  /** `starter` has only the problems that the recordings answer, and those that may be trained on. */
  corpus: 'starter' | 'full';
  build?: string | undefined;
}

const DEFAULT_BENCH = packageFile('fixtures', 'bench', 'bench.yaml');

/** The folders of the problems that a starter does without. */
function unneeded(bench: Bench): Set<string> {
  const answered = new Set(
    recordingsOf(bench).flatMap((file) =>
      readJsonLines(file, Recorded).map(({ value }) => value.problem),
    ),
  );
  return new Set(
    loadProblems(bench.problems)
      .filter((one) => !answered.has(one.id) && !one.trainingEligible)
      .map(({ authorship }) => dirname(authorship!.file)),
  );
}

/** An editor finds the schemas in the installed package. */
function withSchemas(path: string, text: string): string {
  const root = posix.relative(posix.dirname(path), 'node_modules/langbench/contracts/schemas');
  return text.replace(/(?<=\$schema=)\S*schemas(?=\/)/, root);
}

/** By path from the workspace's root. Nothing is written. */
export function starterFiles({ directory, corpus, build }: StarterOptions): Map<string, Buffer> {
  const bench = loadBench(DEFAULT_BENCH);
  const leftOut = corpus === 'starter' ? unneeded(bench) : new Set();
  const files = new Map<string, Buffer>();
  function add(name: string, bytes: Buffer): void {
    const path = posix.join(directory, name);
    files.set(path, path.endsWith('.yaml') ? Buffer.from(withSchemas(path, String(bytes))) : bytes);
  }

  const { parseDocument, visit } = yaml();
  const document = parseDocument(readText(DEFAULT_BENCH));
  document.delete('documents');
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value !== 'string' || !node.value.startsWith('../')) return;
      const source = resolve(dirname(DEFAULT_BENCH), node.value);
      const name = node.value.replace(/^(\.\.\/)+(contracts\/eval\/)?/, '');
      for (const file of filesAt(source).filter((one) => !leftOut.has(dirname(one))))
        add(posix.join(name, portable(source, file)), readFileSync(file));
      node.value = name;
    },
  });
  document.set('store', { branch: 'langbench-results' });
  if (build) document.set('build', build);
  add('bench.yaml', Buffer.from(document.toString({ flowCollectionPadding: false })));
  // Digests are of bytes, so they must be the same in a checkout on Windows.
  add('.gitattributes', Buffer.from('* text=auto eol=lf\n'));
  return files;
}
