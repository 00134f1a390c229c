import { openDatabase, type Database } from '@langbench/files';
import type { AnchorCheck, Reply, SentSettings } from '@langbench/records';

const MIGRATIONS = [
  `CREATE TABLE reply (key TEXT PRIMARY KEY, entry TEXT NOT NULL) STRICT;
  CREATE TABLE spend (
    campaign TEXT NOT NULL,
    share INTEGER NOT NULL,
    usd REAL NOT NULL,
    PRIMARY KEY (campaign, share)
  ) STRICT;
  CREATE TABLE anchor (
    model TEXT NOT NULL,
    campaign TEXT NOT NULL,
    same_since TEXT NOT NULL,
    finding TEXT NOT NULL,
    UNIQUE (model, campaign)
  ) STRICT`,
];

export interface Entry {
  reply: Reply;
  sent: SentSettings;
}

/** One of the jobs among which the cap is divided. */
interface Spender {
  number: number;
  part: number;
}
const SOLE_SPENDER: Spender = { number: 0, part: 1 };
const SPENT = 'SELECT sum(usd) FROM spend WHERE campaign = ?';

/**
 * What one campaign and those before it have paid for. Each write is committed before it returns,
 * so it survives `kill -9`, and other processes see it at once.
 */
export class Journal {
  readonly campaign: string;
  readonly #spender: Spender;
  readonly #database: Database;
  readonly #statements = new Map<string, ReturnType<Database['prepare']>>();

  constructor(file: string, campaign: string, spender = SOLE_SPENDER) {
    this.campaign = campaign;
    this.#spender = spender;
    this.#database = openDatabase(file, MIGRATIONS);
    // Entries are read once or twice, so SQLite's cache would only grow with the campaign.
    this.#database.pragma('cache_size = -1024');
    this.#run('INSERT OR IGNORE INTO spend VALUES (?, ?, 0)', campaign, spender.number);
  }

  entry(key: string): Entry | undefined {
    const json = this.#get<string>('SELECT entry FROM reply WHERE key = ?', key);
    return json === undefined ? undefined : JSON.parse(json);
  }

  keep(key: string, entry: Entry): void {
    this.#run('INSERT OR IGNORE INTO reply VALUES (?, ?)', key, JSON.stringify(entry));
  }

  /** With all that is set aside for requests whose cost is not known. */
  spent(): number {
    return this.#get<number>(SPENT, this.campaign)!;
  }

  /** Adds to the campaign's spend, unless that would pass the cap or this job's part of it. Says whether it did. */
  charge(usd: number, cap = Infinity): boolean {
    const { campaign } = this;
    const { number, part } = this.#spender;
    const sql = `UPDATE spend SET usd = max(0, usd + ?)
      WHERE campaign = ? AND share = ? AND usd + ? <= ? AND (${SPENT}) + ? <= ?`;
    return this.#run(sql, usd, campaign, number, usd, part * cap, campaign, usd, cap) > 0;
  }

  /** The campaign since which the model is taken to be the same: this one, if it is new. */
  sameSince(model: string): string {
    const sql = 'SELECT same_since FROM anchor WHERE model = ? ORDER BY rowid DESC LIMIT 1';
    const known = this.#get<string>(sql, model);
    if (!known)
      this.#run("INSERT OR IGNORE INTO anchor VALUES (?, '', ?, '')", model, this.campaign);
    return known ?? this.campaign;
  }

  knows(model: string): boolean {
    return this.#get('SELECT 1 FROM anchor WHERE model = ?', model) !== undefined;
  }

  anchorCheck(model: string, campaign = this.campaign): AnchorCheck | undefined {
    const sql = 'SELECT finding FROM anchor WHERE model = ? AND campaign = ?';
    const json = this.#get<string>(sql, model, campaign);
    return json === undefined ? undefined : JSON.parse(json);
  }

  keepAnchorCheck(model: string, check: AnchorCheck, campaign = this.campaign): void {
    const sql = 'INSERT OR IGNORE INTO anchor VALUES (?, ?, ?, ?)';
    this.#run(sql, model, campaign, check.same_since, JSON.stringify(check));
  }

  close(): void {
    this.#database.close();
  }

  #statement(sql: string): ReturnType<Database['prepare']> {
    if (!this.#statements.has(sql)) this.#statements.set(sql, this.#database.prepare(sql));
    return this.#statements.get(sql)!;
  }

  #get<T>(sql: string, ...values: unknown[]): T | undefined {
    return this.#statement(sql).pluck().get(values) as T | undefined;
  }

  #run(sql: string, ...values: unknown[]): number {
    return this.#statement(sql).run(values).changes;
  }
}
