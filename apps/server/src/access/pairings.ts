import type { Pairing } from '@roam/protocol/schemas';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { randomText } from '../platform/ids.ts';
import { isReachable } from '../platform/loopback.ts';
import { hashSecret } from '../platform/secrets.ts';

const LIFETIME_MS = 10 * 60_000;

/** Stands in the `made_by` column for a pairing that the local CLI made. */
const LOCAL_CLI = 'local';

/** Each character has about five bits. A secret is too long to guess. A code is short enough to type, so tries are limited. */
export const SECRET_LENGTH = 26;
const CODE_LENGTH = 8;

/** People type a code in upper or lower case, and with or without its dash. */
const normalize = (code: string) => code.toLowerCase().replace(/[\s-]/g, '');
const hashCode = (code: string) => hashSecret(normalize(code));

export const isPairingSecret = (secretOrCode: string) => normalize(secretOrCode).length === SECRET_LENGTH;

interface Redeemed {
  madeBy: string | null;
  codeHash: string;
}

/** A pairing lets one new device in. It can be redeemed once, by the secret in its link or by its short code. */
export class Pairings {
  /** The id of the device that used each recent code, for the page that still shows the code. */
  private readonly usedBy = new Map<string, string>();
  private readonly database: Database;
  private readonly clock: Clock;

  constructor({ database, clock }: { database: Database; clock: Clock }) {
    this.database = database;
    this.clock = clock;
  }

  create(baseUrl: string, madeByDevice: string | undefined): Pairing {
    const { database, clock } = this;
    const secret = randomText(SECRET_LENGTH);
    const code = randomText(CODE_LENGTH).toUpperCase().replace(/^.{4}/, '$&-');
    const expiresAt = new Date(clock.now() + LIFETIME_MS).toISOString();
    database.prepare('DELETE FROM pairings WHERE expires_at <= ?').run(clock.nowIso());
    database
      .prepare('INSERT INTO pairings VALUES (?, ?, ?, ?)')
      .run(hashCode(secret), hashCode(code), expiresAt, madeByDevice ?? LOCAL_CLI);
    return { url: `${baseUrl}/pair#${secret}`, code, expiresAt, reachable: isReachable(baseUrl) };
  }

  /** Uses up the pairing, and says which device made it. Returns undefined if there is no such pairing. */
  redeem(secretOrCode: string): Redeemed | undefined {
    return this.database
      .prepare<string[], Redeemed>(
        'DELETE FROM pairings WHERE ? IN (secret_hash, code_hash) AND expires_at > ? RETURNING code_hash AS codeHash, nullif(made_by, ?) AS madeBy',
      )
      .get(hashCode(secretOrCode), this.clock.nowIso(), LOCAL_CLI);
  }

  recordUse({ codeHash }: Redeemed, deviceId: string): void {
    this.usedBy.set(codeHash, deviceId);
    this.clock.after(LIFETIME_MS, () => this.usedBy.delete(codeHash));
  }

  /** Says whether a short code can still be redeemed, and which device has redeemed it. */
  check(code: string): { valid: boolean; deviceId: string | undefined } {
    const statement = this.database.prepare('SELECT 1 FROM pairings WHERE code_hash = ? AND expires_at > ?');
    const hash = hashCode(code);
    return { valid: statement.get(hash, this.clock.nowIso()) !== undefined, deviceId: this.usedBy.get(hash) };
  }

  /** Deletes this device's unused pairings, and returns how many there were. Those of 0.1.0 name no maker, so they go too. */
  cancelMadeBy(deviceId: string): number {
    const statement = this.database.prepare(
      'DELETE FROM pairings WHERE (made_by = ? OR made_by IS NULL) AND expires_at > ?',
    );
    return statement.run(deviceId, this.clock.nowIso()).changes;
  }
}
