import { EventEmitter } from 'node:events';
import type { Device } from '@roam/protocol/schemas';
import type { Database } from '../store/database.ts';
import { firstFree, newId, resolveReference } from '../store/references.ts';
import { type Tokens, tokensFor } from './tokens.ts';

/** "Last seen" is this coarse, to spare the disk a write for each request. */
const SEEN_PRECISION_MS = 60_000;

const SELECT = 'SELECT id, name, created_at AS createdAt, last_seen_at AS lastSeenAt FROM devices';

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

  async add(wanted: string): Promise<{ token: string; device: Device }> {
    // Presence and the audit trail tell devices apart by name.
    const taken = new Set(this.list().map(({ name }) => name));
    const name = firstFree(wanted, (other) => taken.has(other));
    const now = new Date().toISOString();
    const device = { id: newId(), name, createdAt: now, lastSeenAt: now };
    this.database.prepare('INSERT INTO devices VALUES (:id, :name, :createdAt, :lastSeenAt, NULL)').run(device);
    return { token: await this.tokens.sign({ sub: device.id }), device };
  }

  revoke(reference: string): Device {
    const device = resolveReference('device', this.list(), reference);
    this.database.prepare('DELETE FROM devices WHERE id = ?').run(device.id);
    this.emit('revoked', device.id);
    return device;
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
