import type { Pairing } from '@roam/protocol/schemas';
import { isReachable } from '../ops/address/choose.ts';
import type { Database } from '../platform/database/database.ts';
import { randomText } from '../platform/references.ts';
import { hashOf } from './authenticate.ts';

const LIFETIME_MS = 10 * 60_000;

/** The maker of a pairing that no device made. */
const LOCAL_CLI = 'local';

/** In characters of five bits. The code is short enough to type, so it leans on the rate limit; the link does not. */
export const SECRET_LENGTH = 26;
const CODE_LENGTH = 8;

/** People type codes in either case, with or without the dash. */
const bare = (code: string) => code.toLowerCase().replace(/[\s-]/g, '');
const hashOfCode = (code: string) => hashOf(bare(code));

export const isSecret = (secretOrCode: string) => bare(secretOrCode).length === SECRET_LENGTH;

export function createPairing(database: Database, baseUrl: string, deviceId: string | undefined): Pairing {
  const secret = randomText(SECRET_LENGTH);
  const code = randomText(CODE_LENGTH).toUpperCase().replace(/^.{4}/, '$&-');
  const expiresAt = new Date(Date.now() + LIFETIME_MS).toISOString();
  database.prepare('DELETE FROM pairings WHERE expires_at <= ?').run(new Date().toISOString());
  database
    .prepare('INSERT INTO pairings VALUES (?, ?, ?, ?)')
    .run(hashOfCode(secret), hashOfCode(code), expiresAt, deviceId ?? LOCAL_CLI);
  return { url: `${baseUrl}/pair#${secret}`, code, expiresAt, reachable: isReachable(baseUrl) };
}

/** Uses up the pairing with this secret or code, if there is one, and says which device made it. */
export function redeemPairing(database: Database, secretOrCode: string): { madeBy: string | null } | undefined {
  return database
    .prepare<string[], { madeBy: string | null }>(
      'DELETE FROM pairings WHERE ? IN (secret_hash, code_hash) AND expires_at > ? RETURNING nullif(made_by, ?) AS madeBy',
    )
    .get(hashOfCode(secretOrCode), new Date().toISOString(), LOCAL_CLI);
}

/** Deletes the unused pairings that this device made, or may have made, and counts them. */
export function cancelPairingsOf(database: Database, deviceId: string): number {
  const statement = database.prepare('DELETE FROM pairings WHERE (made_by = ? OR made_by IS NULL) AND expires_at > ?');
  return statement.run(deviceId, new Date().toISOString()).changes;
}
