import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { generateSecretKey, publicKeyOf } from '@langbench/records';
import {
  alwaysDoubles,
  DEAR,
  folderWith,
  scalingProblem,
  scriptedBench,
  withEnv,
} from '@langbench/testing';
import Sqlite from 'better-sqlite3';

process.env.XDG_CONFIG_HOME = folderWith();

const key = generateSecretKey();
const server = join(folderWith(), 'shared.db');
const ENV = { LANGBENCH_SIGNING_KEY: key, VOX_DB_URL: `file:${server}` };

/** Its greedy answer to "double" is right. The others parse only after two feedback turns. */
function answer(body) {
  const { messages, temperature } = body;
  const isSlow = temperature > 0 && messages.length < 5 && messages[0].content.includes('double');
  return isSlow ? { text: 'def double(n):\n    return 2 * * n' } : alwaysDoubles(body);
}

let bench, run;
const publish = () => withEnv(ENV, bench.published);
beforeAll(async () => {
  bench = await scriptedBench(answer, {
    sampling: { greedy: true, feedback_turns: 3 },
    models: [{ pricing: DEAR, released: { date: '2020-06-01', source: 'an announcement' } }],
    maxSpendUsd: 100,
    files: {
      ...scalingProblem('double', 2, { training_eligible: false, added_at: '2021-01-01' }),
      ...scalingProblem('triple', 3, { anchor: true }),
      'trusted-keys.yaml': `keys: [{ name: ci, key: '${publicKeyOf(key)}' }]`,
    },
  });
  run = await publish();
});

describe("a run's rows", () => {
  it('hold every reply that was paid for, with its verdict, tokens and cost', () => {
    const measures =
      'class, count(*), sum(input_tokens), sum(output_tokens), round(sum(cost_usd), 2)';
    expect(bench.query(`SELECT greedy, ${measures} FROM sample GROUP BY 1, 2`)).toEqual([
      [0, 'parse_error', 3, 33, 21, 0.21],
      [0, 'wrong_answer', 3, 33, 21, 0.21],
      [1, 'pass', 1, 11, 7, 0.07],
      [1, 'wrong_answer', 1, 11, 7, 0.07],
    ]);
    expect(bench.query(`SELECT turn, ${measures} FROM repair GROUP BY 1, 2`)).toEqual([
      [1, 'parse_error', 3, 33, 21, 0.21],
      [2, 'pass', 3, 33, 21, 0.21],
    ]);
    expect(bench.requests).toHaveLength(14);
    expect(
      bench.query('SELECT DISTINCT repairs, class_after_repairs FROM sample WHERE repairs'),
    ).toEqual([[2, 'pass']]);
  });

  it('leave greedy replies and feedback turns out of model_benchmark_results', () => {
    expect(bench.query('SELECT count(*), sum(passed) FROM model_benchmark_results')).toEqual([
      [6, 0],
    ]);
  });

  it('say which problems are held out, anchors, or fresh for the model', () => {
    expect(bench.query('SELECT problem, digest, held_out, anchor, fresh FROM problem')).toEqual([
      ['double', run.problems[0].digest, 1, 0, 1],
      ['triple', run.problems[1].digest, 0, 1, 0],
    ]);
  });

  it.each(['problem', 'repair'])('in %s cannot be deleted', (table) => {
    expect(() => bench.query(`DELETE FROM ${table} RETURNING 1`)).toThrow('append-only');
  });
});

describe('a database of schema version 1', () => {
  function opened(file, work) {
    const database = new Sqlite(file);
    try {
      return work(database);
    } finally {
      database.close();
    }
  }
  const downgrade = (database) =>
    database.exec(
      'DROP TABLE problem; DROP TABLE repair; DELETE FROM langbench_migration WHERE version > 1',
    );
  const details = (database) =>
    ['problem', 'repair'].map((table) =>
      database.prepare(`SELECT * FROM ${table} WHERE run_id = ?`).all(run.run_id),
    );

  it('gets the new rows of its runs from their bundles, on a machine and on a server', async () => {
    const files = [bench.state('results.db'), server];
    const before = opened(server, details);
    for (const file of files) opened(file, downgrade);
    bench.edit(scalingProblem('half', 1));
    await publish();
    expect(before.map(({ length }) => length)).toEqual([2, 6]);
    expect(files.map((file) => opened(file, details))).toEqual([before, before]);
  });

  it('still opens, and names the run, where a bundle has gone', async () => {
    opened(bench.state('results.db'), downgrade);
    rmSync(bench.state('bundles', `${run.run_id}.json`));
    expect(await bench.run({ last: 'fingerprint' })).toContain(
      `run ${run.run_id} has no rows in problem and repair`,
    );
  });
});
