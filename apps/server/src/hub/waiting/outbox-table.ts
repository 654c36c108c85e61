import { EventEmitter } from 'node:events';
import type { Message } from '@roam/protocol/agents';
import { AUTO_MACHINE, isInTransit } from '@roam/protocol/machine-text';
import type { Hold, Session } from '@roam/protocol/schemas';
import type { Database } from '../../platform/database/database.ts';
import type { OutboxRecord } from '../../platform/database/records/machine.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';

/** Why a message for this session waits at the hub. */
export function outboxHold(view: Session | undefined): Hold {
  if (view?.machine === AUTO_MACHINE)
    return { reason: 'machine', text: 'The agent waits for a machine. The message follows it there.' };
  if (view?.reachable && isInTransit(view))
    return { reason: 'moving', text: `The agent is moving to ${view.move?.to}. The message follows it there.` };
  const machine = view ? `"${view.machine}"` : 'Its machine';
  return {
    reason: 'machine',
    text: `${machine} does not answer. The message waits at the hub, and arrives when the machine is back.`,
  };
}

export function toMessage(record: OutboxRecord, view: Session | undefined): Message {
  const { id, sessionId, person, text, status, reason, createdAt } = record;
  return {
    ...{ id, sessionId, text, createdAt },
    sender: { kind: 'owner', id: null, name: person.name },
    status: status === 'withdrawn' ? 'cancelled' : status,
    held: status === 'queued' ? outboxHold(view) : null,
    outcome: null,
    reply: reason ?? null,
    done: status !== 'queued',
  };
}

/** The messages that wait at the hub, and those that ended there. A message that has reached its machine is deleted. */
export class OutboxTable extends EventEmitter<{ changed: [record: OutboxRecord] }> {
  private readonly bySession = new Map<string, Map<string, OutboxRecord>>();
  private readonly byId = new Map<string, OutboxRecord>();
  private readonly table: KeyedTable<OutboxRecord>;

  constructor(database: Database) {
    super();
    this.setMaxListeners(0);
    this.table = keyedTable(database, 'outbox');
    for (const record of this.table.all()) this.index(record);
  }

  get(id: string): OutboxRecord | undefined {
    return this.byId.get(id);
  }

  /** Oldest first. */
  all(): OutboxRecord[] {
    return [...this.byId.values()];
  }

  forSession(sessionId: string): OutboxRecord[] {
    return [...(this.bySession.get(sessionId)?.values() ?? [])];
  }

  queuedFor(sessionId: string): OutboxRecord[] {
    return this.forSession(sessionId).filter(({ status }) => status === 'queued');
  }

  save(record: OutboxRecord): void {
    this.table.set(record.id, record);
    this.index(record);
    this.emit('changed', record);
  }

  delete(record: OutboxRecord): void {
    this.table.delete(record.id);
    this.byId.delete(record.id);
    const others = this.bySession.get(record.sessionId);
    others?.delete(record.id);
    if (others?.size === 0) this.bySession.delete(record.sessionId);
    this.emit('changed', record);
  }

  private index(record: OutboxRecord): void {
    this.byId.set(record.id, record);
    this.bySession.set(record.sessionId, (this.bySession.get(record.sessionId) ?? new Map()).set(record.id, record));
  }
}
