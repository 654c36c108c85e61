import type { Database } from '../../platform/database/database.ts';
import type { Remembered } from './choose.ts';

export const ADDRESS_TABLE = `
  CREATE TABLE address (
    only_row INTEGER PRIMARY KEY CHECK (only_row = 1),
    remembered TEXT NOT NULL
  ) STRICT;
`;

export function recallAddress(database: Database): Remembered {
  const stored = database.prepare<[], string>('SELECT remembered FROM address').pluck().get();
  return stored ? JSON.parse(stored) : {};
}

export function rememberAddress(database: Database, remembered: Remembered): void {
  const json = JSON.stringify(remembered);
  if (json !== JSON.stringify(recallAddress(database)))
    database.prepare('REPLACE INTO address VALUES (1, ?)').run(json);
}
