import { type Database, openSqlite } from '../../../apps/server/src/platform/database/database.ts';
import { MIGRATIONS } from '../../../apps/server/src/platform/database/migrations.ts';

/** A real SQLite database in memory, which outlives each server that opens it. */
export class TestDatabase {
  readonly sqlite = openSqlite(':memory:');
  /** How many statements servers have run. */
  statementCount = 0;
  /** Preparing statements is most of the cost of starting a server, so all servers share them. */
  private readonly statements = new Map();

  constructor() {
    for (const migration of MIGRATIONS) this.sqlite.exec(migration);
    this.sqlite.pragma(`user_version = ${MIGRATIONS.length}`);
  }

  /** Deletes what the simulation stores. That is far quicker than making a new database. */
  clear(): void {
    this.sqlite.exec('DELETE FROM sessions; DELETE FROM usage_limits');
  }

  /** The database as one server has it. A write or a whole transaction is left out unless `mayWrite` agrees. */
  open(mayWrite: () => boolean): Database {
    const { sqlite } = this;
    const isAllowed = () => sqlite.inTransaction || mayWrite();
    const prepare = (sql: string) => {
      if (!this.statements.has(sql)) this.statements.set(sql, sqlite.prepare(sql));
      const statement = this.statements.get(sql);
      const counted = (result) => {
        this.statementCount++;
        return result;
      };
      const wrapper = {
        get: (...values) => counted(statement.get(...values)),
        all: (...values) => counted(statement.all(...values)),
        run: (...values) => counted(isAllowed() ? statement.run(...values) : { changes: 0 }),
        pluck: () => statement.pluck() && wrapper,
      };
      return wrapper;
    };
    const transaction =
      (writes) =>
      (...values) =>
        isAllowed() ? this.inTransaction(writes, values) : undefined;
    return { prepare, transaction } as never;
  }

  private readonly inTransaction = this.sqlite.transaction((writes, values) => writes(...values));
}
