import { existsSync, statSync } from 'node:fs';
import { MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import { AppendQueue } from './append-queue.ts';
import { eventLogPath } from './files.ts';
import { encodeEvent, encodeRecord, JOURNAL_VERSION } from './records.ts';
import { EVENT_LOG_LIMITS, type EventLogLimits, trimEventLog } from './trim-events.ts';

/** How much may wait in memory for a failing disk. Beyond that only the exit is kept, and the event numbers show a gap. */
const MAX_BACKLOG_BYTES = 2 * MIB;

/** The latest event of each of these types is enough to work out what a run is doing. */
const STATE_EVENT_TYPES = new Set<SessionEvent['type']>(['start', 'status', 'title']);

/** Whether to trim the log is checked each time it has grown by this fraction of the size that is always kept. */
const CHECK_FRACTION = 1 / 8;

/** Appends a session's events (starts, exits, input, status reports, titles and hooks) to its event log. */
export class EventLogWriter {
  private readonly queue = new AppendQueue();
  private readonly path: string;
  private readonly latest = new Map<SessionEvent['type'], SessionEvent>();
  private readonly folder: string;
  private readonly limits: EventLogLimits;
  private readonly checkEveryBytes: number;
  private uncheckedBytes = 0;
  private trimming: Promise<void> | undefined;
  private hasExited = false;

  constructor(folder: string, limits = EVENT_LOG_LIMITS) {
    this.folder = folder;
    this.limits = limits;
    this.checkEveryBytes = limits.keptBytes * CHECK_FRACTION;
    this.path = eventLogPath(folder);
    // The count goes on from the earlier runs, so that a log of many short runs is trimmed too.
    if (existsSync(this.path)) this.uncheckedBytes = statSync(this.path).size % this.checkEveryBytes;
    else this.writeHeader();
  }

  append(event: SessionEvent): void {
    if (STATE_EVENT_TYPES.has(event.type)) this.latest.set(event.type, event);
    if (this.queue.waitingBytes > MAX_BACKLOG_BYTES && event.type !== 'exit') return;
    const record = encodeEvent(event);
    this.queue.append(this.path, record);
    this.hasExited = event.type === 'exit';
    this.uncheckedBytes += record.length;
    if (this.uncheckedBytes >= this.checkEveryBytes && !this.hasExited) this.trimming ??= this.trim();
  }

  /** Resolves when no trimming is under way. */
  async whenIdle(): Promise<void> {
    await this.trimming;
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

  /** If this fails, as on a full disk, the log stays as it was until the next check. */
  private async trim(): Promise<void> {
    this.uncheckedBytes = 0;
    await trimEventLog(this.folder, this.limits, {
      // After the exit, the next run's holder may already be writing to the log.
      mayReplace: () => !this.hasExited && this.queue.waitingBytes === 0,
      onReplaced: () => this.queue.close(),
    }).catch(() => {});
    this.trimming = undefined;
  }

  private writeHeader(): void {
    this.queue.append(
      this.path,
      encodeRecord({ type: 'event-log', version: JOURNAL_VERSION, offset: 0, time: Date.now() }),
    );
  }
}
