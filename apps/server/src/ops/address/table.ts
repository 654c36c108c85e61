import { isDeepStrictEqual } from 'node:util';
import type { Database } from '../../platform/database/database.ts';
import type { AddressRecord } from '../../platform/database/records/address.ts';
import { decodeRecord, encodeRecord } from '../../platform/database/records/json-tables.ts';

export function readLastAddress(database: Database): AddressRecord {
  const stored = database.prepare<[], string>('SELECT remembered FROM address').pluck().get();
  return stored ? decodeRecord('address', stored) : {};
}

export function saveLastAddress(database: Database, remembered: AddressRecord): void {
  const json = encodeRecord('address', remembered);
  // Skipping an unchanged record lets the server start on a full disk.
  if (!isDeepStrictEqual(decodeRecord('address', json), readLastAddress(database)))
    database.prepare('REPLACE INTO address VALUES (1, ?)').run(json);
}
