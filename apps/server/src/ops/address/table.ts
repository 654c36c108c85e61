import type { Database } from '../../platform/database/database.ts';
import type { AddressRecord } from '../../platform/database/records/address.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';

export function recallAddress(database: Database): AddressRecord {
  const stored = database.prepare<[], string>('SELECT remembered FROM address').pluck().get();
  return stored ? decodeRecord('address', stored) : {};
}

export function rememberAddress(database: Database, remembered: AddressRecord): void {
  const json = encodeRecord('address', remembered);
  if (json !== encodeRecord('address', recallAddress(database)))
    database.prepare('REPLACE INTO address VALUES (1, ?)').run(json);
}
