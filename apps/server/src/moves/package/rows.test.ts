import { expect, test } from 'vitest';
import { openSqlite } from '../../platform/database/database.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';
import { MOVED_TABLES, UNMOVED_TABLES } from './rows.ts';

test("each table with a session's rows either moves, or says why it does not", () => {
  const database = openSqlite(':memory:');
  for (const migration of MIGRATIONS) database.exec(migration);
  const tables = database
    .prepare(
      "SELECT s.name FROM sqlite_schema s, pragma_table_info(s.name) c WHERE s.type = 'table' AND c.name = 'session_id'",
    )
    .pluck()
    .all();
  expect(tables.sort()).toEqual([...MOVED_TABLES, ...Object.keys(UNMOVED_TABLES)].sort());
});
