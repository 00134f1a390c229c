import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { packageFile } from '@langbench/files';

const made = [];
afterAll(() => {
  for (const folder of made) rmSync(folder, { recursive: true, force: true });
});

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

/** A new folder that holds these files, and is removed after the test file. */
export function folderWith(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'langbench-test-'));
  made.push(folder);
  writeFiles(folder, files);
  return folder;
}

export const fileWith = (content, name = 'file') => join(folderWith({ [name]: content }), name);

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** Other people's problems and samples, which are kept beside the checkout and never in it. */
export const dataFile = (name) =>
  join(process.env.LANGBENCH_DATA ?? packageFile('../shared/data'), name);

/** `describe`, or a skip whose title says what is missing. */
export function describeIf(present, missing) {
  if (present) return describe;
  return (title, tests) => {
    process.stderr.write(`Skipped, since ${missing}: ${title}\n`);
    describe.skip(title, tests);
  };
}

export const describeWithData = describeIf(
  existsSync(dataFile('.')),
  'LANGBENCH_DATA names no folder of outside data',
);
