import { secretIn, withoutCredentials } from '@langbench/files';
import { CheckFailure, InputError, messageOf } from '@langbench/records';
import { gunzippedBundle } from './bundle';
import { addRows } from './rows';
import { MIGRATIONS } from './schema';
import type { Listing, SharedStore } from './shared';
import { schemaVersion, type Cell, type Sql } from './sql';
import { upgrade } from './upgrade';

export const URL_VARIABLE = 'VOX_DB_URL';
const TOKEN_VARIABLE = 'VOX_DB_TOKEN';
/** Servers limit the size of a response, so a bundle is read this many bytes at a time. */
const PIECE = 2 ** 20;

/** A URL may hold a token, so messages name the variable and never its value. */
export async function openLibsql(url: string): Promise<Sql> {
  if (!/^(file:|(libsql|https?|wss?):\/\/)/i.test(url))
    throw new InputError(`${URL_VARIABLE}: expected a libsql://, https:// or file: URL`);
  async function attempt<T>(work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      const cause = messageOf((error as Error).cause ?? error).replaceAll(url, 'the URL');
      throw new CheckFailure(`${URL_VARIABLE}: ${withoutCredentials(cause)}`);
    }
  }
  const { createClient } = await import('@libsql/client');
  const authToken = secretIn(TOKEN_VARIABLE);
  const client = await attempt(() =>
    createClient({ url, timeout: 60_000, ...(authToken && { authToken }) }),
  );
  return {
    name: URL_VARIABLE,
    all: <Row>(sql: string, ...args: Cell[]) =>
      attempt(async () => (await client.execute({ sql, args })).rows as Row[]),
    batch: (statements) => attempt(async () => void (await client.batch(statements, 'write'))),
    close: () => client.close(),
  };
}

async function gzippedBundle(sql: Sql, runId: string): Promise<Buffer> {
  const query = 'SELECT substr(gzipped, ?, ?) AS piece FROM bundle WHERE run_id = ?';
  const pieces: Uint8Array[] = [];
  do {
    const start = 1 + pieces.length * PIECE;
    const [row] = await sql.all<{ piece: ArrayBuffer | null }>(query, start, PIECE, runId);
    pieces.push(new Uint8Array(row?.piece ?? []));
  } while (pieces.at(-1)!.length === PIECE);
  return Buffer.concat(pieces);
}

/** The same tables as on each machine, and the bundles beside them. Reading writes nothing. */
export async function libsqlStore(url: string, log: (line: string) => void): Promise<SharedStore> {
  const sql = await openLibsql(url);
  return {
    name: sql.name,
    list: async () =>
      (await schemaVersion(sql, MIGRATIONS)) === 0
        ? []
        : sql.all<Listing>('SELECT run_id, campaign_id, published_at FROM run'),
    fetch: ({ run_id }) => gzippedBundle(sql, run_id),
    async add(bundle, gzipped) {
      await upgrade(
        sql,
        async (id) => gunzippedBundle(await gzippedBundle(sql, id), 'its bundle'),
        log,
      );
      const args = [bundle.run.run_id, gzipped];
      return addRows(sql, bundle, { sql: 'INSERT INTO bundle VALUES (?, ?)', args });
    },
    close: sql.close,
  };
}
