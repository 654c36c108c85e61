// Stores the last view of each session on another machine, so that a hub which starts while that machine is away still lists it.

import type { Session } from '@roam/protocol/schemas';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { OnError } from '../platform/log.ts';
import { checkedSession } from './checks.ts';

/** Each transaction waits for the disk, so changes are written together. A hub that is killed loses only this much. */
const WRITE_DELAY_MS = 2000;

interface ViewCacheDeps {
  database: Database;
  clock: Clock;
  onError: OnError;
}

export class ViewCache {
  private readonly unwritten = new Map<string, { machineId: string; id: string; view: Session | undefined }>();
  private timer: Timer | undefined;
  private readonly deps: ViewCacheDeps;

  constructor(deps: ViewCacheDeps) {
    this.deps = deps;
  }

  /** Oldest claim first. */
  read(): { machineId: string; view: Session }[] {
    const select = 'SELECT machine_id AS machineId, view FROM remote_sessions ORDER BY rowid';
    const rows = this.deps.database.prepare<[], { machineId: string; view: string }>(select).all();
    return rows.flatMap(({ machineId, view }) => {
      try {
        return { machineId, view: checkedSession(JSON.parse(view)) };
      } catch {
        return [];
      }
    });
  }

  /** An undefined `view` deletes the row. */
  write(machineId: string, id: string, view: Session | undefined): void {
    this.unwritten.set(`${machineId} ${id}`, { machineId, id, view });
    this.timer ??= this.deps.clock.after(WRITE_DELAY_MS, () => this.flush());
  }

  flush(): void {
    const { database, onError } = this.deps;
    this.timer?.cancel();
    this.timer = undefined;
    if (this.unwritten.size === 0) return;
    // The machine may have been removed since the change.
    const upsert = database.prepare(`INSERT INTO remote_sessions SELECT key, ?, ? FROM machines WHERE key = ?
      ON CONFLICT DO UPDATE SET view = excluded.view`);
    const remove = database.prepare('DELETE FROM remote_sessions WHERE id = ? AND machine_id = ?');
    try {
      database.transaction(() => {
        for (const { machineId, id, view } of this.unwritten.values()) {
          if (view) upsert.run(id, JSON.stringify(view), machineId);
          else remove.run(id, machineId);
        }
      })();
      this.unwritten.clear();
    } catch (error) {
      onError(error);
    }
  }
}
