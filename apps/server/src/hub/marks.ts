import type { Database } from '../platform/database/database.ts';
import type { RemoteMarkRecord } from '../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../platform/database/tables.ts';
import type { OnError } from '../platform/log.ts';

/** What the hub itself keeps about the sessions on its machines. It follows a session from one machine to the next. */
export class Marks {
  private readonly byId: Map<string, RemoteMarkRecord>;
  private readonly table: KeyedTable<RemoteMarkRecord>;
  private readonly deps: { database: Database; onError: OnError };

  constructor(deps: Marks['deps']) {
    this.deps = deps;
    this.table = keyedTable(deps.database, 'remote_marks');
    this.byId = new Map(this.table.all().map((mark) => [mark.id, mark]));
  }

  get(id: string): RemoteMarkRecord | undefined {
    return this.byId.get(id);
  }

  all(): RemoteMarkRecord[] {
    return [...this.byId.values()];
  }

  /** The changes are kept in memory even if they cannot be written. */
  set(...changes: RemoteMarkRecord[]): void {
    const marks = changes.map((change) => ({ ...this.byId.get(change.id), ...change }));
    for (const mark of marks) this.byId.set(mark.id, mark);
    this.write(() => {
      for (const mark of marks) this.table.set(mark.id, mark);
    });
  }

  delete(id: string): void {
    if (this.byId.delete(id)) this.write(() => this.table.delete(id));
  }

  private write(writes: () => void): void {
    try {
      this.deps.database.transaction(writes)();
    } catch (error) {
      this.deps.onError(error);
    }
  }
}
