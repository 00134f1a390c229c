/** The detector's decision, and the call to GitHub that starts the benchmark. */
import { existsSync } from 'node:fs';
import { checked } from '@langbench/files';
import { CheckFailure, messageOf, type Monitor } from '@langbench/records';
import { oneLine } from '@langbench/report';
import { z } from 'zod';
import { loadBench } from '../bench';
import { outputPath, outputs } from '../outputs';

const TIMEOUT_MS = 30_000;

const Variable = z.string('is not set; dispatching needs GitHub Actions').min(1);
const Actions = z.object({
  GITHUB_API_URL: Variable,
  GITHUB_REPOSITORY: Variable,
  GITHUB_REF_NAME: Variable,
  GITHUB_TOKEN: Variable,
});
const Runs = z.object({
  workflow_runs: z.array(z.object({ display_title: z.string(), status: z.string().nullable() })),
});

async function github(
  { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN }: z.infer<typeof Actions>,
  path: string,
  body?: object,
): Promise<Response> {
  const url = `${GITHUB_API_URL}/repos/${GITHUB_REPOSITORY}/actions/workflows/${path}`;
  const response = await fetch(url, {
    headers: { authorization: `Bearer ${GITHUB_TOKEN}`, accept: 'application/vnd.github+json' },
    signal: AbortSignal.timeout(TIMEOUT_MS),
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  }).catch((error: Error) => {
    throw new CheckFailure(`${url}: ${messageOf(error.cause ?? error)}. Run the job again`);
  });
  if (response.ok) return response;
  throw new CheckFailure(
    `${url}: answered ${response.status}: ${oneLine(await response.text())}. The workflow must be on the default branch, and the job needs "actions: write"`,
  );
}

/** A second run for the same change would cancel the first, so none is started. */
async function start(workflow: string, campaign: string, monitor: Monitor): Promise<void> {
  const actions = checked(Actions, process.env, () => 'The environment');
  const name = encodeURIComponent(workflow);
  const listing = await github(actions, `${name}/runs?event=workflow_dispatch&per_page=100`);
  const { workflow_runs } = checked(Runs, await listing.json(), () => listing.url);
  const running = workflow_runs.some(
    ({ display_title, status }) => status !== 'completed' && display_title.includes(campaign),
  );
  if (running) return monitor.log(`Campaign ${campaign} is already running.`);
  const inputs = { syntax: campaign };
  await github(actions, `${name}/dispatches`, { ref: actions.GITHUB_REF_NAME, inputs });
  monitor.log(`Dispatched ${workflow} for campaign ${campaign}.`);
}

/** Starts the workflow if `identity` found that a syntax has moved. Nx runs that only when affected. */
export async function dispatch(config: string, workflow: string, monitor: Monitor): Promise<void> {
  const bench = loadBench(config);
  if (!existsSync(outputPath(bench, 'identity')))
    return monitor.log('The bench is not affected, so nothing is dispatched.');
  const languages = Object.values(outputs.moved.read(bench));
  if (languages.length === 0)
    return monitor.log(`No run is stored to compare with. Run ${workflow} once by hand.`);
  if (languages.flat().length === 0)
    return monitor.log('The syntax has not moved, so nothing is dispatched.');
  return start(workflow, outputs.campaign.read(bench).campaign_id, monitor);
}
