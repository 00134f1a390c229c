import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse, stringify } from 'yaml';
import { warmBenchIn } from './bench';
import { scriptedProvider } from './server';
import { benchFiles, preregistration } from './workspace';

/**
 * The bench of `benchFiles` with a server of its own. Each of `models` changes the usual entry,
 * `sampling` and `plan` the preregistration, and any other option bench.yaml.
 */
export async function scriptedBench(answer, { pages, files, ...options } = {}) {
  const provider = await scriptedProvider(answer, pages);
  const { baseUrl } = provider;
  function filesFor({ models = [{}], sampling, plan, ...fields }) {
    const usual = { id: 'scripted', provider: 'openai-compatible', baseUrl, model: 'scripted-1' };
    const entries = models.map((model) => ({ ...usual, ...model }));
    return {
      'bench.yaml': benchFiles(baseUrl, { catalogue: baseUrl, models: entries, ...fields })[
        'bench.yaml'
      ],
      'plan.yaml': stringify({ ...preregistration(sampling), ...plan }),
    };
  }
  const bench = warmBenchIn({ ...benchFiles(baseUrl), ...filesFor(options), ...files });
  return {
    ...provider,
    ...bench,
    config: join(bench.folder, 'bench.yaml'),
    configure(changes) {
      const { 'plan.yaml': plan, ...others } = filesFor({ ...options, ...changes });
      bench.edit(others);
      bench.supersede(parse(plan));
    },
    /** Runs the campaign, and gives the last run that it published, with what it `said`. */
    async published() {
      const said = await bench.run();
      const [, id] = /Run (\S+) of campaign/.exec(said);
      return {
        said,
        ...JSON.parse(readFileSync(bench.state('bundles', `${id}.json`), 'utf8')).run,
      };
    },
  };
}
