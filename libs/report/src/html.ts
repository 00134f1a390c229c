/** One file that holds a run, and the script that shows it. Its policy forbids every request. */
import { hash } from 'node:crypto';
import { stripVTControlCharacters } from 'node:util';
import { gzipSync } from 'node:zlib';
import type { Run, Sample } from '@langbench/records';
import { groupsOf } from '@langbench/records/groups';
import type { Dossier, Listing, Overview, Parcels } from './page-data';
import { runSummary } from './run-summary';
import { oneLine } from './terminal';

/** What the build makes of `./page`. */
interface PageAssets {
  script: string;
  style: string;
}

const LONGEST_GIST = 140;

/** Base64 holds no markup, so nothing that a model wrote is ever parsed as HTML. */
function parcel<Id extends keyof Parcels>(id: Id, value: Parcels[Id]): string {
  const packed = gzipSync(JSON.stringify(value)).toString('base64');
  return `<script type="application/gzip" id="${id}">${packed}</script>\n`;
}

const escaped = (text: string): string =>
  text.replaceAll(/[&<>"]/g, (mark) => `&#${mark.codePointAt(0)};`);

function overviewOf(run: Run, signed_by: string): Overview {
  const {
    arms,
    languages,
    problems: _problems,
    conformance: _conformance,
    history: _history,
    ...rest
  } = run;
  return {
    ...rest,
    languages: languages.map(({ probes: _probes, ...language }) => language),
    arms: arms.map(({ arm, isolation, model_identity }) => ({ arm, isolation, model_identity })),
    signed_by,
  };
}

function* sampleParcels({ arms }: Run): Generator<string> {
  const drawn = arms.flatMap(({ samples, greedy }, arm) => [
    ...samples.map((sample) => ({ arm, draw: String(sample.index), sample })),
    ...greedy.map((sample) => ({ arm, draw: 'greedy', sample })),
  ]);
  const gist = ({ verdict }: Sample): string =>
    oneLine(verdict.detail.slice(0, LONGEST_GIST)).toWellFormed();
  const listings: Listing[] = [];
  for (const group of groupsOf(drawn, ({ sample }) => sample.problem)) {
    const { problem, tier, contaminated } = group[0].sample;
    const tasks: Dossier['tasks'] = {};
    for (const { arm } of group) tasks[arm] = arms[arm]!.prompts.tasks[problem]!;
    yield parcel(`dossier-${listings.length}`, { tasks, samples: group.map((one) => one.sample) });
    listings.push({
      problem,
      tier,
      contaminated,
      entries: group.map(({ arm, draw, sample }) => [
        arm,
        draw,
        sample.verdict.class,
        gist(sample),
      ]),
    });
  }
  yield parcel('listings', listings);
  for (const [arm, { prompts }] of arms.entries()) yield parcel(`context-${arm}`, prompts.context);
}

/** The page in pieces, since a large run's would not fit in one string. */
export function* htmlReport(
  run: Run,
  signer: string,
  { script, style }: PageAssets,
): Generator<string> {
  const policy = `default-src 'none'; script-src 'sha256-${hash('sha256', script, 'base64')}'; style-src 'unsafe-inline'; img-src data:; base-uri 'none'; form-action 'none'`;
  yield `<!doctype html>
<!-- training_eligible: ${run.training_eligible} -->
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<link rel="icon" href="data:,">
<title>Campaign ${escaped(run.campaign_id)} · langbench</title>
<style>${style}</style>
</head>
<body>
<noscript><pre>${escaped(stripVTControlCharacters(runSummary(run.report)))}

The charts and the samples need JavaScript.</pre></noscript>
<div id="page"></div>
`;
  yield parcel('overview', overviewOf(run, signer));
  yield* sampleParcels(run);
  yield `<script>${script}</script>\n</body>\n</html>\n`;
}
