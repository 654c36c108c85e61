import { EventEmitter } from 'node:events';
import type { Device } from '@roam/protocol/schemas';
import type { Database } from '../platform/database/database.ts';
import { firstFree, newId, resolveReference } from '../platform/references.ts';
import type { Principal } from './principal.ts';
import { type Tokens, tokensFor } from './tokens.ts';

/** "Last seen" is this coarse, to spare the disk a write for each request. */
const SEEN_PRECISION_MS = 60_000;

const SELECT =
  'SELECT id, name, created_at AS createdAt, last_seen_at AS lastSeenAt, paired_by AS pairedBy FROM devices';

/** The paired device that a request comes from, if it comes from one. */
export const deviceIdOf = (principal: Principal) => (principal.kind === 'owner' ? principal.device?.id : undefined);

/** Paired browsers and CLIs. A token is good for as long as its device has a row. */
export class Devices extends EventEmitter<{ revoked: [id: string] }> {
  private readonly database: Database;
  private readonly tokens: Tokens<{ sub: string }>;

  constructor(database: Database) {
    super();
    this.setMaxListeners(0);
    this.database = database;
    this.tokens = tokensFor(database, 'device');
  }

  list(): Device[] {
    return this.database.prepare<[], Device>(`${SELECT} ORDER BY created_at`).all();
  }

  async add(wanted: string, pairedBy: string | null): Promise<{ token: string; device: Device }> {
    // Presence and the audit trail tell devices apart by name, and call the local CLI "owner".
    const taken = new Set(['owner', ...this.list().map(({ name }) => name)]);
    const name = firstFree(wanted, (other) => taken.has(other));
    const now = new Date().toISOString();
    const device = { id: newId(), name, createdAt: now, lastSeenAt: now, pairedBy };
    this.database.prepare('INSERT INTO devices VALUES (:id, :name, :createdAt, :lastSeenAt, :pairedBy)').run(device);
    return { token: await this.tokens.sign({ sub: device.id }), device };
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
    // A device in the middle of a chain must not hide the rest by signing out, so they pass to the device that paired it.
    const relink = `UPDATE devices SET paired_by = (SELECT coalesce(paired_by, id) FROM devices WHERE id = :id) WHERE paired_by = :id`;
    this.database.transaction(() => {
      this.database.prepare(relink).run({ id });
      this.database.prepare('DELETE FROM devices WHERE id = ?').run(id);
    })();
    this.emit('revoked', id);
  }

  async withToken(token: string): Promise<Device | undefined> {
    const claims = await this.tokens.verify(token);
    const device = claims && this.database.prepare<[string], Device>(`${SELECT} WHERE id = ?`).get(claims.sub);
    if (device && Date.now() - Date.parse(device.lastSeenAt) > SEEN_PRECISION_MS) this.markSeen(device);
    return device;
  }

  private markSeen({ id }: Device): void {
    try {
      this.database.prepare('UPDATE devices SET last_seen_at = ? WHERE id = ?').run(new Date().toISOString(), id);
    } catch {
      // A full disk must not lock out the person who could clear it.
    }
  }
}
