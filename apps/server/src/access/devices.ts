import { EventEmitter } from 'node:events';
import type { Device } from '@roam/protocol/schemas';
import { jwtVerify, SignJWT } from 'jose';
import type { Database } from '../store/database.ts';
import { newId, resolveReference } from '../store/references.ts';

const ALGORITHM = 'HS256';
const AUDIENCE = 'roam:device';

/** "Last seen" is this coarse, to spare the disk a write for each request. */
const SEEN_PRECISION_MS = 60_000;

const SELECT = 'SELECT id, name, created_at AS createdAt, last_seen_at AS lastSeenAt FROM devices';

/** Paired browsers and CLIs. A token is good for as long as its device has a row. */
export class Devices extends EventEmitter<{ revoked: [id: string] }> {
  private readonly database: Database;
  private readonly key: Uint8Array;

  constructor(database: Database) {
    super();
    this.setMaxListeners(0);
    this.database = database;
    this.key = database.prepare('SELECT key FROM signing_key').pluck().get() as Buffer;
  }

  list(): Device[] {
    return this.database.prepare<[], Device>(`${SELECT} ORDER BY created_at`).all();
  }

  async add(name: string): Promise<{ token: string; device: Device }> {
    const now = new Date().toISOString();
    const device = { id: newId(), name, createdAt: now, lastSeenAt: now };
    this.database.prepare('INSERT INTO devices VALUES (:id, :name, :createdAt, :lastSeenAt)').run(device);
    const claims = new SignJWT().setSubject(device.id).setAudience(AUDIENCE).setIssuedAt();
    return { token: await claims.setProtectedHeader({ alg: ALGORITHM }).sign(this.key), device };
  }

  revoke(reference: string): Device {
    const device = resolveReference('device', this.list(), reference);
    this.database.prepare('DELETE FROM devices WHERE id = ?').run(device.id);
    this.emit('revoked', device.id);
    return device;
  }

  async withToken(token: string): Promise<Device | undefined> {
    const verified = await jwtVerify(token, this.key, { algorithms: [ALGORITHM], audience: AUDIENCE }).catch(
      () => undefined,
    );
    const device =
      verified && this.database.prepare<[unknown], Device>(`${SELECT} WHERE id = ?`).get(verified.payload.sub);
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
