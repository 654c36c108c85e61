import { existsSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { AppendQueue } from './append-queue.ts';
import { eventLogPath } from './files.ts';
import { encodeRecord, JOURNAL_VERSION } from './records.ts';

/** What may wait in memory for a failing disk. Past it only the exit is kept, and the numbers show the gap. */
const BACKLOG_BYTES = 2 * MIB;

export class EventLogWriter {
  private readonly queue = new AppendQueue();
  private readonly path: string;

  constructor(folder: string) {
    this.path = eventLogPath(folder);
    if (existsSync(this.path)) return;
    this.queue.append(
      this.path,
      encodeRecord({ type: 'event-log', version: JOURNAL_VERSION, offset: 0, time: Date.now() }),
    );
  }

  append(event: SessionEvent): void {
    if (this.queue.waitingBytes > BACKLOG_BYTES && event.type !== 'exit') return;
    this.queue.append(this.path, encodeRecord({ type: 'event', event, offset: event.offset, time: event.time }));
  }

  /** Says whether everything is on disk. */
  flush(): boolean {
    return this.queue.flush();
  }
}
