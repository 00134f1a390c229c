import { isExpected, type Run } from '@langbench/records';
import { openBundle } from './bundle';
import { detailRows } from './rows';
import { MIGRATIONS } from './schema';
import { migrate, once, type Sql } from './sql';

/** Runs that were indexed when the schema had no `problem` and `repair`. */
const LACKING_DETAILS = `SELECT run_id, public_key AS key FROM run
  WHERE EXISTS (SELECT 1 FROM sample WHERE run_id = run.run_id)
  AND NOT EXISTS (SELECT 1 FROM problem WHERE run_id = run.run_id)`;

/** Brings the schema up to date, and fills its new tables from the bundles of the runs it has. */
export async function upgrade(
  sql: Sql,
  bundleBytes: (runId: string) => Buffer | Promise<Buffer>,
  log: (line: string) => void,
): Promise<void> {
  await migrate(sql, MIGRATIONS);
  for (const { run_id, key } of await sql.all<{ run_id: string; key: string }>(LACKING_DETAILS)) {
    const isDone = async (): Promise<boolean> =>
      (await sql.all(`${LACKING_DETAILS} AND run_id = ?`, run_id)).length === 0;
    try {
      const { run } = openBundle(await bundleBytes(run_id), 'its bundle', [{ name: '', key }]);
      await once(sql, detailRows(run as Run), isDone);
    } catch (error) {
      if (!isExpected(error)) throw error;
      log(`${sql.name}: run ${run_id} has no rows in problem and repair: ${error.message}`);
    }
  }
}
