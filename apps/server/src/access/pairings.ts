import type { Pairing } from '@roam/protocol/schemas';
import { isReachable } from '../address/choose.ts';
import type { Database } from '../store/database.ts';
import { randomText } from '../store/references.ts';
import { hashOf } from './authenticate.ts';

const LIFETIME_MS = 10 * 60_000;

/** In characters of five bits. The code is short enough to type, so it leans on the rate limit; the link does not. */
export const SECRET_LENGTH = 26;
const CODE_LENGTH = 8;

/** People type codes in either case, with or without the dash. */
const bare = (code: string) => code.toLowerCase().replace(/[\s-]/g, '');
const hashOfCode = (code: string) => hashOf(bare(code));

export const isSecret = (secretOrCode: string) => bare(secretOrCode).length === SECRET_LENGTH;

export function createPairing(database: Database, baseUrl: string): Pairing {
  const secret = randomText(SECRET_LENGTH);
  const code = randomText(CODE_LENGTH).toUpperCase().replace(/^.{4}/, '$&-');
  const expiresAt = new Date(Date.now() + LIFETIME_MS).toISOString();
  database.prepare('DELETE FROM pairings WHERE expires_at <= ?').run(new Date().toISOString());
  database.prepare('INSERT INTO pairings VALUES (?, ?, ?, NULL)').run(hashOfCode(secret), hashOfCode(code), expiresAt);
  return { url: `${baseUrl}/pair#${secret}`, code, expiresAt, reachable: isReachable(baseUrl) };
}

/** Uses up the pairing with this secret or code, and says whether there was one. */
export function redeemPairing(database: Database, secretOrCode: string): boolean {
  const statement = database.prepare('DELETE FROM pairings WHERE ? IN (secret_hash, code_hash) AND expires_at > ?');
  return statement.run(hashOfCode(secretOrCode), new Date().toISOString()).changes > 0;
}
