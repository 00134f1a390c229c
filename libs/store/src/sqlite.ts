import { connect, shown } from '@langbench/files';
import { CheckFailure, messageOf } from '@langbench/records';
import type { Cell, Sql } from './sql';

export function openSqlite(file: string): Sql {
  const database = connect(file);
  const name = shown(file);
  async function attempt<T>(work: () => T): Promise<T> {
    try {
      return work();
    } catch (error) {
      const damaged = /^SQLITE_(NOTADB|CORRUPT)/.test((error as { code?: string }).code ?? '');
      const advice = damaged ? '. Delete it, and it is built again from the bundles' : '';
      throw new CheckFailure(`${name}: ${messageOf(error)}${advice}`);
    }
  }
  return {
    name,
    all: <Row>(sql: string, ...args: Cell[]) =>
      attempt(() => database.prepare<Cell[], Row>(sql).all(...args)),
    batch: (statements) =>
      attempt(
        database.transaction(() => {
          for (const { sql, args } of statements) database.prepare(sql).run(...args);
        }).immediate,
      ),
    close: () => database.close(),
  };
}
