import type { Migration } from './sql';

const appendOnly = (table: string): string[] =>
  ['update', 'delete'].map(
    (change) => `CREATE TRIGGER ${table}_refuses_${change} BEFORE ${change} ON ${table}
      BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END`,
  );

/** REPLACE deletes a row without firing its delete trigger, so an insert must refuse it. */
const neverReplaced = (table: string, ...key: string[]): string =>
  `CREATE TRIGGER ${table}_refuses_replace BEFORE INSERT ON ${table}
    WHEN EXISTS (SELECT 1 FROM ${table} WHERE (${key}) = (${key.map((name) => `NEW.${name}`)}))
    BEGIN SELECT RAISE(ABORT, 'the record is append-only'); END`;

const table = (name: string, key: string[], columns: string): string[] => [
  `CREATE TABLE ${name} (${columns}, PRIMARY KEY (${key})) STRICT`,
  ...appendOnly(name),
  neverReplaced(name, ...key),
];

/** Released entries never change: a new version of the schema is a new entry. */
export const MIGRATIONS: Migration[] = [
  [
    ...table(
      'campaign',
      ['campaign_id'],
      `campaign_id TEXT NOT NULL,
      preregistration_digest TEXT NOT NULL`,
    ),
    ...table(
      'run',
      ['run_id'],
      `run_id TEXT NOT NULL,
      campaign_id TEXT NOT NULL REFERENCES campaign,
      published_at TEXT NOT NULL,
      status TEXT NOT NULL,
      run_complete INTEGER NOT NULL,
      harness_version TEXT NOT NULL,
      public_key TEXT NOT NULL,
      reasons TEXT NOT NULL,
      preregistration TEXT NOT NULL,
      problem_set_hash TEXT,
      report TEXT`,
    ),
    ...table(
      'fingerprint',
      ['run_id', 'language'],
      `run_id TEXT NOT NULL REFERENCES run,
      language TEXT NOT NULL,
      toolchain_version TEXT NOT NULL,
      toolchain_commit TEXT,
      toolchain_files TEXT NOT NULL,
      toolchain_digest TEXT NOT NULL,
      syntax_fingerprint TEXT NOT NULL,
      probes TEXT NOT NULL`,
    ),
    ...table(
      'arm',
      ['run_id', 'arm_id'],
      `run_id TEXT NOT NULL REFERENCES run,
      arm_id TEXT NOT NULL,
      model TEXT NOT NULL,
      language TEXT NOT NULL,
      condition TEXT NOT NULL,
      replayed INTEGER NOT NULL,
      provider TEXT NOT NULL,
      model_identity TEXT NOT NULL,
      lineage TEXT,
      syntax_drift INTEGER,
      host TEXT,
      prompt_template_hash TEXT NOT NULL,
      context_hash TEXT NOT NULL,
      config_digest TEXT NOT NULL,
      runner TEXT NOT NULL,
      platform TEXT NOT NULL,
      workspace_commit TEXT,
      isolation TEXT NOT NULL,
      infra_errors INTEGER NOT NULL`,
    ),
    ...table(
      'sample',
      ['run_id', 'arm_id', 'problem', 'greedy', 'sample_index'],
      `run_id TEXT NOT NULL,
      arm_id TEXT NOT NULL,
      problem TEXT NOT NULL,
      greedy INTEGER NOT NULL,
      sample_index INTEGER NOT NULL,
      tier TEXT NOT NULL,
      contaminated INTEGER NOT NULL,
      class TEXT NOT NULL,
      compiled INTEGER NOT NULL,
      repairs INTEGER NOT NULL,
      class_after_repairs TEXT NOT NULL,
      snapshot TEXT,
      request_date TEXT,
      input_tokens REAL,
      output_tokens REAL,
      latency_ms REAL,
      cost_usd REAL`,
    ),
    // Filled on a server only. On a machine the bundles are files.
    ...table('bundle', ['run_id'], 'run_id TEXT NOT NULL REFERENCES run, gzipped BLOB NOT NULL'),

    `CREATE VIEW model_benchmark_results AS SELECT
      run_id,
      model AS model_id,
      provider,
      'langbench/' || language || '/' || condition AS suite,
      tier || iif(contaminated, '-contaminated', '') AS task_category,
      problem || '#' || sample_index AS case_id,
      class = 'pass' AS passed,
      CAST(class = 'pass' AS REAL) AS score,
      CAST(round((julianday(published_at) - 2440587.5) * 86400000) AS INTEGER) AS recorded_at_ms,
      snapshot AS resolved_model_id,
      NULL AS ttft_ms,
      latency_ms,
      input_tokens,
      output_tokens,
      1000 * output_tokens / latency_ms AS tokens_per_sec,
      cost_usd,
      nullif(class, 'pass') AS error_class
    FROM sample JOIN arm USING (run_id, arm_id) JOIN run USING (run_id)
    WHERE run_complete AND NOT greedy AND class != 'infra_error'`,
  ],
  [
    ...table(
      'problem',
      ['run_id', 'arm_id', 'problem'],
      `run_id TEXT NOT NULL,
      arm_id TEXT NOT NULL,
      problem TEXT NOT NULL,
      digest TEXT NOT NULL,
      held_out INTEGER NOT NULL,
      anchor INTEGER NOT NULL,
      fresh INTEGER`,
    ),
    ...table(
      'repair',
      ['run_id', 'arm_id', 'problem', 'sample_index', 'turn'],
      `run_id TEXT NOT NULL,
      arm_id TEXT NOT NULL,
      problem TEXT NOT NULL,
      sample_index INTEGER NOT NULL,
      turn INTEGER NOT NULL,
      class TEXT NOT NULL,
      compiled INTEGER NOT NULL,
      snapshot TEXT,
      request_date TEXT,
      input_tokens REAL,
      output_tokens REAL,
      latency_ms REAL,
      cost_usd REAL`,
    ),
  ],
];
