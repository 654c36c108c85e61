import type { Database } from '../platform/database/database.ts';
import { hashSecret } from '../platform/secrets.ts';

/** Identifies this server to hubs. A copy of its home has the same id, as it has the same sessions. */
export function readServerId(database: Database): string {
  const key = database.prepare('SELECT key FROM signing_key').pluck().get() as Buffer;
  return hashSecret(`server id ${key.toString('hex')}`).slice(0, 32);
}
