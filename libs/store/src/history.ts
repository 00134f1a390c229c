/** What people read from the store. */
import { InputError, type PastRun } from '@langbench/records';
import type { Store } from './store';

export type Format = 'csv' | 'jsonl';

const TABLES = [
  'campaign',
  'run',
  'fingerprint',
  'arm',
  'problem',
  'sample',
  'repair',
  'model_benchmark_results',
];

/** Every run, stopped ones too, newest first. */
export async function pastRuns(store: Store): Promise<PastRun[]> {
  const query = `SELECT json_object(
    'reasons', json(reasons),
    'arms', (SELECT count(*) FROM arm WHERE run_id = run.run_id),
    'samples', (SELECT count(*) FROM sample WHERE run_id = run.run_id AND NOT greedy),
    'syntax', (SELECT json_group_object(language, syntax_fingerprint) FROM fingerprint
      WHERE run_id = run.run_id)) AS details FROM run WHERE run_id = ?`;
  const runs: PastRun[] = [];
  for (const row of await store.runs()) {
    const [found] = await store.query<{ details: string }>(query, row.run_id);
    runs.push({ ...row, ...JSON.parse(found!.details) });
  }
  return runs;
}

/** A table as text, oldest run first. Only one run's rows are in memory at a time. */
export async function* exported(
  store: Store,
  given: string,
  format: Format,
): AsyncGenerator<string> {
  const table = given.toLowerCase();
  if (!TABLES.includes(table))
    throw new InputError(`"${given}" is not a table. Name one of ${TABLES.join(', ')}`);
  const { stringify } = await import('csv-stringify/sync');
  const key = table === 'campaign' ? 'campaign_id' : 'run_id';
  const columns = await store.query<{ name: string }>(
    'SELECT name FROM pragma_table_info(?)',
    table,
  );
  if (format === 'csv') yield stringify([columns.map(({ name }) => name)]);
  for (const id of new Set((await store.runs()).toReversed().map((run) => run[key]))) {
    const rows = await store.query<object>(`SELECT * FROM ${table} WHERE ${key} = ?`, id);
    // A server chooses its model's name, and a spreadsheet must not run that as a formula.
    yield format === 'csv'
      ? stringify(rows, { escape_formulas: true })
      : rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  }
}
