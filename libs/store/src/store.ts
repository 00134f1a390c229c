import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { shown, writeOnce } from '@langbench/files';
import {
  CheckFailure,
  isExpected,
  type Bundle,
  type Fingerprint,
  type Run,
  type RunRow,
  type TrustedKey,
} from '@langbench/records';
import { bundleBytes, gunzippedBundle, NewerBundle, openBundle, type Sealed } from './bundle';
import { addRows, hasRows } from './rows';
import type { Listing, SharedStore } from './shared';
import type { Cell, Sql } from './sql';
import { openSqlite } from './sqlite';
import { upgrade } from './upgrade';

interface StoreOptions {
  folder: string;
  trusted: readonly TrustedKey[];
  shared?: SharedStore | undefined;
  /** Told of each bundle that is passed over. */
  log(line: string): void;
}

type Sharing = 'added' | 'present' | 'unlisted';

const NEWEST_FIRST = 'ORDER BY published_at DESC, run_id DESC';
const RUNS = `SELECT run_id, published_at, campaign_id, preregistration_digest, status, public_key
  FROM run JOIN campaign USING (campaign_id)`;
/** A run that stopped before sampling measured nothing, so nothing is ever compared with it. */
const SCORED = 'report IS NOT NULL';

const orderOf = ({ published_at, run_id }: Listing): string => `${published_at} ${run_id}`;

/**
 * A folder of signed bundles, which are the record, and a SQLite index of them. With a shared
 * store, each question first takes from it the bundles that the answer needs, and no others.
 */
export class Store {
  readonly #options: StoreOptions;
  readonly #sql: Sql;
  readonly #passedOver = new Set<string>();
  #listings: Promise<Listing[]> | undefined;
  #pulled: Promise<void> | undefined;

  private constructor(options: StoreOptions) {
    this.#options = options;
    this.#sql = openSqlite(join(options.folder, 'results.db'));
  }

  /** Indexes any bundle that has no rows: one that a crash left, or all if the index is gone. */
  static async open(options: StoreOptions): Promise<Store> {
    const store = new Store(options);
    try {
      await upgrade(store.#sql, (runId) => bundleBytes(store.bundleFile(runId)), options.log);
      await store.#catchUp();
      return store;
    } catch (error) {
      store.#sql.close();
      throw error;
    }
  }

  get databaseName(): string {
    return this.#sql.name;
  }

  get sharedName(): string | undefined {
    return this.#options.shared?.name;
  }

  bundleFile(runId: string): string {
    return join(this.#options.folder, 'bundles', `${runId}.json`);
  }

  /** A run's bundle file, taken from the shared store if need be. Undefined if there is none. */
  async fetched(runId: string): Promise<string | undefined> {
    const listing = await this.#listingOf(runId);
    if (listing) await this.#pull(listing);
    const file = this.bundleFile(runId);
    return existsSync(file) ? file : undefined;
  }

  /**
   * Keeps a run once, however often it is offered, and says whether this call did. The bundle is
   * in place before its rows commit, so no row lacks its bundle.
   */
  async keep(runId: string, makeBundle: () => Sealed): Promise<boolean> {
    const made = (await this.fetched(runId)) ? undefined : makeBundle();
    const written = made !== undefined && writeOnce(this.bundleFile(runId), made.pieces);
    if (written) await addRows(this.#sql, made.bundle);
    else if (!(await hasRows(this.#sql, runId))) await this.#index(runId);
    return written;
  }

  /** Sends a kept run to the shared store, unless the others would not trust its signer. */
  async share(runId: string, listed: readonly TrustedKey[]): Promise<Sharing> {
    if (await this.#listingOf(runId)) return 'present';
    const [signer] = await this.#signerOf(runId);
    if (!listed.some(({ key }) => key === signer!.key)) return 'unlisted';
    const bundle = this.#open(runId, listed);
    const gzipped = gzipSync(bundleBytes(this.bundleFile(runId)));
    return (await this.#options.shared!.add(bundle, gzipped)) ? 'added' : 'present';
  }

  /** The runs that the shared store lacks, where there is one. */
  async unshared(): Promise<RunRow[]> {
    if (!this.#options.shared) return [];
    const shared = new Set((await this.#shared()).map(({ run_id }) => run_id));
    return (await this.#sql.all<RunRow>(RUNS)).filter(({ run_id }) => !shared.has(run_id));
  }

  /** It must be scored, and still bear the signature with which it was indexed. */
  async scoredRun(runId: string): Promise<Run> {
    return this.#open(runId, await this.#signerOf(runId)).run as Run;
  }

  /** The scored runs of the last campaign but this one, oldest first. */
  async runsBefore(campaignId: string): Promise<string[]> {
    const last = await this.#newest<RunRow>(
      `${RUNS} WHERE campaign_id != ? AND ${SCORED} ${NEWEST_FIRST} LIMIT 1`,
      [campaignId],
      ({ campaign_id }) => campaign_id !== campaignId,
    );
    if (!last) return [];
    await this.#pullAll(({ campaign_id }) => campaign_id === last.campaign_id);
    const query = `${RUNS} WHERE campaign_id = ? AND ${SCORED} ${NEWEST_FIRST}`;
    const runs = await this.#sql.all<RunRow>(query, last.campaign_id);
    return runs.map(({ run_id }) => run_id).toReversed();
  }

  latestCampaign(): Promise<RunRow | undefined> {
    return this.#newest(`${RUNS} WHERE ${SCORED} ${NEWEST_FIRST} LIMIT 1`, []);
  }

  /** The language as the last scored run that had it saw it. */
  latestFingerprint(language: string): Promise<Fingerprint | undefined> {
    return this.#lastFingerprint('language', language);
  }

  fingerprint(syntaxFingerprint: string): Promise<Fingerprint | undefined> {
    return this.#lastFingerprint('syntax_fingerprint', syntaxFingerprint);
  }

  /** Every run, stopped ones too, newest first. */
  runs(): Promise<RunRow[]> {
    return this.query(`${RUNS} ${NEWEST_FIRST}`);
  }

  /** Asks the index, once it holds all that the shared store does. */
  async query<Row>(sql: string, ...args: Cell[]): Promise<Row[]> {
    await (this.#pulled ??= this.#pullAll(() => true));
    return this.#sql.all(sql, ...args);
  }

  close(): void {
    this.#sql.close();
  }

  async #lastFingerprint(
    column: keyof Fingerprint,
    value: string,
  ): Promise<Fingerprint | undefined> {
    const row = await this.#newest<Listing & { fingerprint: string }>(
      `SELECT run_id, campaign_id, published_at, json_object('language', language,
        'toolchain_version', toolchain_version, 'toolchain_commit', toolchain_commit,
        'toolchain_files', json(toolchain_files), 'toolchain_digest', toolchain_digest,
        'syntax_fingerprint', syntax_fingerprint, 'probes', json(probes)) AS fingerprint
      FROM fingerprint JOIN run USING (run_id) WHERE (run_id, language) = (
        SELECT run_id, language FROM fingerprint JOIN run USING (run_id)
        WHERE ${column} = ? AND ${SCORED} ${NEWEST_FIRST} LIMIT 1)`,
      [value],
    );
    return row && JSON.parse(row.fingerprint);
  }

  /** Takes shared runs, newest first, until none that is left could be a newer answer. */
  async #newest<Row extends Listing>(
    query: string,
    args: Cell[],
    matters: (listing: Listing) => boolean = () => true,
  ): Promise<Row | undefined> {
    const ask = async (): Promise<Row | undefined> => (await this.#sql.all<Row>(query, ...args))[0];
    let answer = await ask();
    for (const listing of (await this.#shared()).filter(matters)) {
      if (answer && orderOf(answer) >= orderOf(listing)) break;
      await this.#pull(listing);
      answer = await ask();
    }
    return answer;
  }

  #shared(): Promise<Listing[]> {
    const list = async (): Promise<Listing[]> => (await this.#options.shared?.list()) ?? [];
    return (this.#listings ??= list().then((listings) =>
      listings.toSorted((a, b) => (orderOf(a) < orderOf(b) ? 1 : -1)),
    ));
  }

  async #listingOf(runId: string): Promise<Listing | undefined> {
    return (await this.#shared()).find(({ run_id }) => run_id === runId);
  }

  async #pullAll(matters: (listing: Listing) => boolean): Promise<void> {
    for (const listing of (await this.#shared()).filter(matters)) await this.#pull(listing);
  }

  async #pull(listing: Listing): Promise<void> {
    const { shared, trusted } = this.#options;
    const { run_id } = listing;
    const name = `${shared!.name}: run ${run_id}`;
    if (this.#passedOver.has(name) || (await hasRows(this.#sql, run_id))) return;
    const gzipped = await shared!.fetch(listing);
    const found = this.#unlessFaulty(name, (): Sealed => {
      const bytes = gunzippedBundle(gzipped, name);
      return { bundle: ofRun(run_id, name, openBundle(bytes, name, trusted)), pieces: [bytes] };
    });
    if (!found) return;
    if (writeOnce(this.bundleFile(run_id), found.pieces)) await addRows(this.#sql, found.bundle);
    else await this.#index(run_id);
  }

  #signerOf(runId: string): Promise<TrustedKey[]> {
    return this.#sql.all("SELECT '' AS name, public_key AS key FROM run WHERE run_id = ?", runId);
  }

  #open(runId: string, trusted: readonly TrustedKey[]): Bundle {
    const file = this.bundleFile(runId);
    const name = shown(this.bundleFile(runId));
    return ofRun(runId, name, openBundle(bundleBytes(file), name, trusted));
  }

  async #index(runId: string): Promise<void> {
    await addRows(this.#sql, this.#open(runId, this.#options.trusted));
  }

  async #catchUp(): Promise<void> {
    const folder = join(this.#options.folder, 'bundles');
    if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return;
    for (const name of readdirSync(folder)) {
      const runId = /^(.*)\.json$/.exec(name)?.[1];
      if (!runId || (await hasRows(this.#sql, runId))) continue;
      const bundle = this.#unlessFaulty(name, () => this.#open(runId, this.#options.trusted));
      if (bundle) await addRows(this.#sql, bundle);
    }
  }

  /** One bad bundle must not shut the store. A newer one does, since it may be the answer. */
  #unlessFaulty<T>(name: string, open: () => T): T | undefined {
    try {
      return open();
    } catch (error) {
      if (!isExpected(error) || error instanceof NewerBundle) throw error;
      this.#passedOver.add(name);
      this.#options.log(`Passed over ${error.message}`);
      return undefined;
    }
  }
}

function ofRun(runId: string, name: string, bundle: Bundle): Bundle {
  if (bundle.run.run_id === runId) return bundle;
  throw new CheckFailure(`${name}: holds another run, ${bundle.run.run_id}`);
}
