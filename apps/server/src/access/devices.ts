import { EventEmitter } from 'node:events';
import { type Device, deviceSchema } from '@roam/protocol/schemas';
import type { Clock } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import { firstFree, newId, resolveReference } from '../platform/ids.ts';
import { createTokenSigner, type Tokens } from './tokens.ts';

/** `lastSeenAt` is updated at most this often, to avoid a write for each request. */
const SEEN_PRECISION_MS = 60_000;

const SELECT =
  'SELECT id, name, created_at AS createdAt, last_seen_at AS lastSeenAt, paired_by AS pairedBy, is_hub AS isHub FROM devices';

const fromRow = (row: unknown) =>
  deviceSchema.parse({ ...(row as object), isHub: (row as { isHub: number }).isHub === 1 });

/** Paired browsers and CLIs. A device's token is valid for as long as the device has a row in the database. */
export class Devices extends EventEmitter<{ revoked: [id: string] }> {
  private readonly database: Database;
  private readonly clock: Clock;
  private readonly tokens: Tokens<{ sub: string }>;

  constructor({ database, clock }: { database: Database; clock: Clock }) {
    super();
    this.setMaxListeners(0);
    this.database = database;
    this.clock = clock;
    this.tokens = createTokenSigner(database, 'device');
  }

  list(): Device[] {
    return this.database.prepare(`${SELECT} ORDER BY created_at`).all().map(fromRow);
  }

  async add(wanted: string, pairedBy: string | null): Promise<{ token: string; device: Device }> {
    // Names must be unique, because the audit trail identifies devices by name. It calls the local CLI "owner".
    const taken = new Set(['owner', ...this.list().map(({ name }) => name)]);
    const name = firstFree(wanted, (other) => taken.has(other));
    const now = this.clock.nowIso();
    const device = { id: newId(), name, createdAt: now, lastSeenAt: now, pairedBy };
    this.database.prepare('INSERT INTO devices VALUES (:id, :name, :createdAt, :lastSeenAt, :pairedBy, 0)').run(device);
    return { token: await this.tokenFor(device.id), device: { ...device, isHub: false } };
  }

  tokenFor(id: string): Promise<string> {
    return this.tokens.sign({ sub: id });
  }

  /** Every device has all of the owner's rights, so this gives it none. It only lets the device say for whom it acts. */
  markAsHub(id: string): void {
    this.database.prepare('UPDATE devices SET is_hub = 1 WHERE id = ?').run(id);
  }

  find(reference: string): Device {
    return resolveReference('device', this.list(), reference);
  }

  /** The devices that this one paired, and those that they paired in turn. */
  pairedThrough(id: string): Device[] {
    const direct = this.list().filter(({ pairedBy }) => pairedBy === id);
    return direct.flatMap((device) => [device, ...this.pairedThrough(device.id)]);
  }

  revoke(id: string): void {
    // The devices that this one paired now count as paired by its own parent. Otherwise, signing out would hide who let them in.
    const relink = `UPDATE devices SET paired_by = (SELECT coalesce(paired_by, id) FROM devices WHERE id = :id) WHERE paired_by = :id`;
    this.database.transaction(() => {
      this.database.prepare(relink).run({ id });
      this.database.prepare('DELETE FROM devices WHERE id = ?').run(id);
    })();
    this.emit('revoked', id);
  }

  async withToken(token: string): Promise<Device | undefined> {
    const claims = await this.tokens.verify(token);
    const row = claims && this.database.prepare(`${SELECT} WHERE id = ?`).get(claims.sub);
    const device = row ? fromRow(row) : undefined;
    if (device && this.clock.now() - Date.parse(device.lastSeenAt) > SEEN_PRECISION_MS) this.markSeen(device);
    return device;
  }

  private markSeen({ id }: Device): void {
    try {
      this.database.prepare('UPDATE devices SET last_seen_at = ? WHERE id = ?').run(this.clock.nowIso(), id);
    } catch {
      // A full disk must not lock out the person who could clear it.
    }
  }
}
