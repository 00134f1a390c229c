import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import {
  alwaysDoubles,
  benchFiles,
  benchIn,
  folderWith,
  loopback,
  scriptedProvider,
  under,
  workspaceWith,
} from '@langbench/testing';
import { readText } from '@langbench/files';

process.env.XDG_CONFIG_HOME = folderWith();

/** Nx's HTTP protocol for a remote cache. */
async function remoteCache() {
  const entries = new Map();
  const { url } = await loopback(async (request, response) => {
    if (request.method === 'PUT') entries.set(request.url, await buffer(request));
    response.writeHead(entries.has(request.url) ? 200 : 404);
    response.end(request.method === 'GET' ? entries.get(request.url) : '');
  });
  return {
    NX_SELF_HOSTED_REMOTE_CACHE_SERVER: url,
    NX_SELF_HOSTED_REMOTE_CACHE_ACCESS_TOKEN: 'token',
  };
}

/** No two requests take the same time. */
const reportIn = (text) =>
  JSON.parse(text, (key, value) => (/latency/.test(key) ? undefined : value));

describe('three clones that each run a share', () => {
  const REPORT = 'bench/.langbench/stages/score/report.json';
  let provider;
  let files;
  let joiner;
  let cache;
  beforeAll(async () => {
    provider = await scriptedProvider((body) =>
      body.model === 'b' ? { text: 'No.' } : alwaysDoubles(body),
    );
    const { baseUrl } = provider;
    const models = ['a', 'b', 'c', 'd'].map((id) => ({
      id,
      provider: 'openai-compatible',
      baseUrl,
      model: id,
    }));
    files = benchFiles(baseUrl, { models, shares: 3 });
    const workspace = workspaceWith(under('bench', files));
    await workspace.commit();
    cache = await remoteCache();
    for (const number of [1, 2, 3]) {
      const { output } = await (await workspace.clone()).sh(`nx run bench:share-${number}`, cache);
      expect(output).toContain(`Successfully ran target share-${number}`);
    }
    joiner = await workspace.clone();
  });

  it("join through Nx's remote cache to the report of one machine, and ask for nothing twice", async () => {
    expect(await joiner.sh('nx run bench:campaign', cache)).toMatchObject({
      exitCode: 0,
      executed: ['identity', 'join', 'score', 'publish'],
    });
    expect(provider.requests).toHaveLength(24);
    const alone = benchIn(files);
    await alone.run();
    const report = reportIn(readText(alone.state('stages/score/report.json')));
    expect(report.run_complete).toBe(true);
    expect(reportIn(joiner.read(REPORT))).toEqual(report);
  });

  it('give an incomplete run when one is missing', async () => {
    rmSync(join(joiner.root, 'bench/.langbench/stages/share-2'), { recursive: true });
    expect(await joiner.sh('langbench join')).toMatchObject({
      exitCode: 0,
      output: expect.stringMatching(/Share 2 of 3 did not arrive[^]*is published/),
    });
    expect(JSON.parse(joiner.read(REPORT))).toMatchObject({
      run_complete: false,
      not_run: [{ id: 'b.python.C0', missing: true }],
    });
  });
});
