import { existsSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { AppendQueue } from './append-queue.ts';
import { eventLogPath } from './files.ts';
import { encodeRecord, JOURNAL_VERSION } from './records.ts';

/** What may wait in memory for a failing disk. Past it only the exit is kept, and the numbers show the gap. */
const BACKLOG_BYTES = 2 * MIB;

/** The latest of each of these is enough to tell what a run is doing. */
const TELLING = new Set<SessionEvent['type']>(['start', 'status', 'title']);

export class EventLogWriter {
  private readonly queue = new AppendQueue();
  private readonly path: string;
  private readonly latest = new Map<SessionEvent['type'], SessionEvent>();

  constructor(folder: string) {
    this.path = eventLogPath(folder);
    if (!existsSync(this.path)) this.begin();
  }

  append(event: SessionEvent): void {
    if (TELLING.has(event.type)) this.latest.set(event.type, event);
    if (this.queue.waitingBytes > BACKLOG_BYTES && event.type !== 'exit') return;
    this.queue.append(this.path, encodeRecord({ type: 'event', event, offset: event.offset, time: event.time }));
  }

  /** Says whether everything is on disk. */
  async settle(): Promise<boolean> {
    const isWritten = this.queue.flush();
    await this.queue.sync();
    return isWritten;
  }

  /** If the log was deleted, begins another with the events from which the present state follows. */
  restartIfDeleted(): void {
    if (!this.queue.closeIfDeleted()) return;
    this.begin();
    for (const event of [...this.latest.values()].sort((a, b) => a.number - b.number)) this.append(event);
  }

  private begin(): void {
    this.queue.append(
      this.path,
      encodeRecord({ type: 'event-log', version: JOURNAL_VERSION, offset: 0, time: Date.now() }),
    );
  }
}
