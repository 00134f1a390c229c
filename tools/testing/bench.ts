import { mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { GRAPH, runStage } from '@langbench/campaign';
import { readYaml } from '@langbench/files';
import { digestOf, Preregistration } from '@langbench/records';
import Sqlite from 'better-sqlite3';
import { stringify } from 'yaml';
import { folderWith, writeFiles } from './folders';
import { quietMonitor } from './processes';

/** A bench in a new folder, whose stages run in this process with no Nx. */
export function benchIn(files) {
  const folder = folderWith(files);
  const state = (...path) => join(folder, '.langbench', ...path);
  return {
    folder,
    state,
    edit: (more) => writeFiles(folder, more),
    /** Replaces plan.yaml, naming the one that it supersedes if they differ. */
    supersede(plan) {
      const old = readYaml(join(folder, 'plan.yaml'), Preregistration);
      const isSame =
        digestOf(Preregistration.parse({ ...plan, supersedes: old.supersedes })) === digestOf(old);
      if (!isSame)
        writeFiles(folder, { 'plan.yaml': stringify({ ...plan, supersedes: digestOf(old) }) });
    },
    bundles: () => readdirSync(state('bundles')).map((name) => state('bundles', name)),
    /** Runs the stages up to `last`, and gives all that they said. */
    async run({ problem, last = 'publish' } = {}) {
      const [monitor, stages] = [quietMonitor(), Object.keys(GRAPH)];
      for (const stage of stages.slice(0, stages.indexOf(last) + 1)) {
        await runStage(stage, { config: join(folder, 'bench.yaml'), problem }, monitor);
      }
      return monitor.lines.join('\n');
    },
    query(sql) {
      const database = new Sqlite(state('results.db'));
      try {
        return database.prepare(sql).raw().all();
      } finally {
        database.close();
      }
    },
  };
}

let verdicts;

/**
 * The same, for a test that is not about verifying. Such benches of one test file share a verdict
 * cache, so that each does not start sandboxes again for the same few programs.
 */
export function warmBenchIn(files) {
  const bench = benchIn(files);
  verdicts ??= join(folderWith({ 'verdicts.db': '' }), 'verdicts.db');
  mkdirSync(bench.state('cache'), { recursive: true });
  symlinkSync(verdicts, bench.state('cache', 'verdicts.db'));
  return bench;
}
