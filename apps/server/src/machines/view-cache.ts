// Stores the last view of each session on another machine, so that a hub which starts while that machine is away still lists it.

import type { Session } from '@roam/protocol/schemas';
import type { Clock, Timer } from '../platform/clock.ts';
import type { Database } from '../platform/database/database.ts';
import type { OnError } from '../platform/log.ts';
import { checkedSession } from './checks.ts';

/** Each transaction waits for the disk, so changes are written together. A hub that is killed loses only this much. */
const WRITE_DELAY_MS = 2000;

interface CachedView {
  machineId: string;
  view: Session;
}

interface ViewCacheDeps {
  database: Database;
  clock: Clock;
  onError: OnError;
}

export class ViewCache {
  private readonly unwritten = new Map<string, CachedView | undefined>();
  private timer: Timer | undefined;
  private readonly deps: ViewCacheDeps;

  constructor(deps: ViewCacheDeps) {
    this.deps = deps;
  }

  read(): CachedView[] {
    const select = 'SELECT machine_id AS machineId, view FROM remote_sessions';
    const rows = this.deps.database.prepare<[], { machineId: string; view: string }>(select).all();
    return rows.flatMap(({ machineId, view }) => {
      try {
        return { machineId, view: checkedSession(JSON.parse(view)) };
      } catch {
        return [];
      }
    });
  }

  /** Undefined deletes the row. */
  write(id: string, cached: CachedView | undefined): void {
    this.unwritten.set(id, cached);
    this.timer ??= this.deps.clock.after(WRITE_DELAY_MS, () => this.flush());
  }

  flush(): void {
    const { database, onError } = this.deps;
    this.timer?.cancel();
    this.timer = undefined;
    if (this.unwritten.size === 0) return;
    // The machine may have been removed since the change.
    const upsert = database.prepare('REPLACE INTO remote_sessions SELECT ?, key, ? FROM machines WHERE key = ?');
    const remove = database.prepare('DELETE FROM remote_sessions WHERE id = ?');
    try {
      database.transaction(() => {
        for (const [id, cached] of this.unwritten) {
          if (cached) upsert.run(id, JSON.stringify(cached.view), cached.machineId);
          else remove.run(id);
        }
      })();
      this.unwritten.clear();
    } catch (error) {
      onError(error);
    }
  }
}
