import { EventEmitter } from 'node:events';
import type { Database } from '../../platform/database/database.ts';
import type { PendingDispatchRecord } from '../../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';

/** The dispatches that no machine has confirmed yet. Each is listed as a queued session, under the id that it will have. */
export class PendingTable extends EventEmitter<{ changed: [id: string] }> {
  private readonly byId: Map<string, PendingDispatchRecord>;
  private readonly reasons = new Map<string, string>();
  private readonly table: KeyedTable<PendingDispatchRecord>;
  private readonly database: Database;

  constructor(database: Database) {
    super();
    this.database = database;
    this.table = keyedTable(database, 'pending_dispatches');
    this.byId = new Map(this.table.all().map((record) => [record.id, record]));
  }

  get(id: string): PendingDispatchRecord | undefined {
    return this.byId.get(id);
  }

  /** Oldest first. */
  all(): PendingDispatchRecord[] {
    return [...this.byId.values()];
  }

  /** What the dispatch waits for, in words. */
  reasonFor(id: string): string {
    return this.reasons.get(id) ?? 'Waiting for a machine.';
  }

  setReason(id: string, reason: string): void {
    if (!this.byId.has(id) || this.reasons.get(id) === reason) return;
    this.reasons.set(id, reason);
    this.emit('changed', id);
  }

  save(record: PendingDispatchRecord, inTransaction?: () => void): void {
    this.database.transaction(() => {
      this.table.set(record.id, record);
      inTransaction?.();
    })();
    this.byId.set(record.id, record);
    this.emit('changed', record.id);
  }

  delete(id: string): void {
    this.table.delete(id);
    this.reasons.delete(id);
    if (this.byId.delete(id)) this.emit('changed', id);
  }
}
