import { LRUCache } from 'lru-cache';
import type { RemoteMachine } from '../machines/remote-machine.ts';

/** With `max`, the cache would take its whole size at once, on servers that are no hub too. */
const LIMIT = { maxSize: 20_000, sizeCalculation: () => 1 };

/**
 * Remembers where the things were that answers have recently named, and that the hub does not list: archived sessions,
 * messages, proposals and processes. Without it, the hub has to ask every machine.
 */
export class Whereabouts {
  private readonly sessions = new LRUCache<string, string>(LIMIT);
  private readonly items = new LRUCache<string, { sessionId?: string; machineId?: string }>(LIMIT);

  noteSession(id: string, machine: RemoteMachine): void {
    this.sessions.set(id, machine.id);
  }

  noteItem(id: string, { sessionId, machine }: { sessionId?: string; machine?: RemoteMachine }): void {
    this.items.set(id, { sessionId, machineId: machine?.id });
  }

  machineIdOfSession(id: string): string | undefined {
    return this.sessions.get(id);
  }

  ofItem(id: string): { sessionId?: string; machineId?: string } | undefined {
    return this.items.get(id);
  }
}
