import { existsSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { AppendQueue } from './append-queue.ts';
import { eventLogPath } from './files.ts';
import { encodeRecord, JOURNAL_VERSION } from './records.ts';

/** How much may wait in memory for a failing disk. Beyond that only the exit is kept, and the event numbers show a gap. */
const MAX_BACKLOG_BYTES = 2 * MIB;

/** The latest event of each of these types is enough to work out what a run is doing. */
const STATE_EVENT_TYPES = new Set<SessionEvent['type']>(['start', 'status', 'title']);

/** Appends a session's events (starts, exits, input, status reports, titles and hooks) to its event log. */
export class EventLogWriter {
  private readonly queue = new AppendQueue();
  private readonly path: string;
  private readonly latest = new Map<SessionEvent['type'], SessionEvent>();

  constructor(folder: string) {
    this.path = eventLogPath(folder);
    if (!existsSync(this.path)) this.writeHeader();
  }

  append(event: SessionEvent): void {
    if (STATE_EVENT_TYPES.has(event.type)) this.latest.set(event.type, event);
    if (this.queue.waitingBytes > MAX_BACKLOG_BYTES && event.type !== 'exit') return;
    this.queue.append(this.path, encodeRecord({ type: 'event', event, offset: event.offset, time: event.time }));
  }

  /** Waits for the disk, and returns whether everything is written. */
  async flush(): Promise<boolean> {
    const isWritten = this.queue.flush();
    await this.queue.sync();
    return isWritten;
  }

  /** If someone deleted the log, starts a new one with the events that determine the current state. */
  restartIfDeleted(): void {
    if (!this.queue.closeIfDeleted()) return;
    this.writeHeader();
    for (const event of [...this.latest.values()].sort((a, b) => a.number - b.number)) this.append(event);
  }

  private writeHeader(): void {
    this.queue.append(
      this.path,
      encodeRecord({ type: 'event-log', version: JOURNAL_VERSION, offset: 0, time: Date.now() }),
    );
  }
}
