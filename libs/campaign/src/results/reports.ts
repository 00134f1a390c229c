/** The HTML and Markdown of a bundle. They are views of it, and can always be made again. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { packageFile, readText, shown, writeText } from '@langbench/files';
import { InputError, type Run } from '@langbench/records';
import { htmlReport, markdownReport } from '@langbench/report';
import { bundleBytes, openBundle } from '@langbench/store';
import type { Bench } from '../bench';
import { outputs } from '../outputs';

const filesAt = (stem: string) => ({ html: `${stem}.html`, markdown: `${stem}.md` });

function listing(stem: string): string {
  const { html, markdown } = filesAt(stem);
  return `  Page:          ${shown(html)}\n  Markdown:      ${shown(markdown)}`;
}

/** Anyone's key will do, since a report grants no trust. One that was altered is refused. */
function opened(file: string): { run: Run; signer: string } {
  const { run, signature } = openBundle(bundleBytes(file), shown(file), 'anyone');
  if (!('faults' in run)) return { run, signer: signature.public_key };
  throw new InputError(
    `${shown(file)}: stopped with ${run.status} before any model was called, so it has no report. langbench replay lists its faults`,
  );
}

function render({ run, signer }: ReturnType<typeof opened>, stem: string): void {
  const built = (name: string): string => readText(packageFile('dist', 'page', name));
  const { html, markdown } = filesAt(stem);
  writeText(html, htmlReport(run, signer, { script: built('main.js'), style: built('page.css') }));
  writeText(markdown, markdownReport(run.report));
}

/** Writes a bundle's reports under its run's id, and says where. */
export function reportOn(bundleFile: string, folder: string): string {
  const bundle = opened(bundleFile);
  const stem = join(folder, bundle.run.run_id);
  render(bundle, stem);
  return `Run ${bundle.run.run_id}, signed by ${bundle.signer}.\n${listing(stem)}`;
}

/** Keeps the last run's reports at one path, for a browser's tab or a workflow, and says where. */
export function leaveReports(bench: Bench, bundleFile: string): string {
  const stem = join(bench.state, 'report');
  const stamp = `${stem}.stamp`;
  const source = `${outputs.harness.read(bench).digest} ${bundleFile}`;
  const present = [stamp, ...Object.values(filesAt(stem))].every((file) => existsSync(file));
  if (!present || readText(stamp) !== source) {
    // Until both are written, they are of no run.
    writeText(stamp, '');
    render(opened(bundleFile), stem);
    writeText(stamp, source);
  }
  return listing(stem);
}
