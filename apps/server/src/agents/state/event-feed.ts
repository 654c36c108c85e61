import type { Turn } from '@roam/agents/signals/agent-signals';
import type { EventReader } from '@roam/agents/state/event-reader';
import { VERSION } from '@roam/home/version';
import { errorCode } from '@roam/protocol/errors';
import { KIB, MIB } from '@roam/protocol/limits';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Journals } from '../../history/journals.ts';
import type { Clock } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';

/**
 * The summary is saved after this many bytes of events, which is the most that the next server has to read again. It
 * is saved less often in the middle of a long log, and sooner at the log's end, as when the program has ended.
 */
const SAVE_AFTER_BYTES = { live: 128 * KIB, midLog: 8 * MIB, endOfLog: 16 * KIB };

/** About how much of the log an event takes up, apart from a hook's payload. */
const EVENT_BYTES = 150;

interface EventFeedDeps {
  journals: Journals;
  clock: Clock;
  onTurn(turn: Turn, run: number): void;
  onError: OnError;
}

/** Gives a session's events to its reader, and saves what the reader has concluded, so that no event is read twice. */
export class EventFeed {
  private hasRestored = false;
  private unsavedBytes = 0;
  private readonly session: ManagedSession;
  private readonly reader: EventReader;
  private readonly deps: EventFeedDeps;

  constructor(session: ManagedSession, reader: EventReader, deps: EventFeedDeps) {
    this.session = session;
    this.reader = reader;
    this.deps = deps;
  }

  /** Takes an event that the holder has sent. */
  take(event: SessionEvent): void {
    this.apply(event);
    this.saveAfter(SAVE_AFTER_BYTES.live);
  }

  /** Takes the events in the log that the reader does not have yet. */
  async readLog(): Promise<void> {
    const { journals, clock } = this.deps;
    this.restoreOnce();
    const after = (await this.hasLogLostEvents()) ? 0 : this.reader.lastEvent;
    for await (const batch of journals.events(this.session.id, after)) {
      await clock.unlessStopped(Promise.resolve());
      for (const event of batch) this.apply(event);
      this.saveAfter(SAVE_AFTER_BYTES.midLog);
    }
    await clock.unlessStopped(Promise.resolve());
    this.saveAfter(SAVE_AFTER_BYTES.endOfLog);
  }

  private restoreOnce(): void {
    if (this.hasRestored) return;
    this.hasRestored = true;
    this.reader.restore(this.deps.journals.readSummary(this.session.id), VERSION);
    for (const { turn, run } of this.reader.recentTurns) this.announce(turn, run);
  }

  /** If the log has lost the last event that was read, a new run may have started at a lower number. */
  private async hasLogLostEvents(): Promise<boolean> {
    const { run, lastEvent, lastEventAt } = this.reader;
    if (lastEvent === 0 || run >= this.session.record.run) return false;
    for await (const [first] of this.deps.journals.events(this.session.id, lastEvent - 1))
      return first?.number !== lastEvent || first.time !== lastEventAt;
    return true;
  }

  private apply(event: SessionEvent): void {
    const { reader } = this;
    const before = reader.lastEvent;
    const turn = reader.take(event);
    if (reader.lastEvent !== before)
      this.unsavedBytes += EVENT_BYTES + (event.type === 'hook' ? event.payload.length : 0);
    if (turn) this.announce(turn, reader.run);
  }

  /** A listener that fails must not keep later events from being read. */
  private announce(turn: Turn, run: number): void {
    try {
      this.deps.onTurn(turn, run);
    } catch (error) {
      this.deps.onError(error);
    }
  }

  private saveAfter(bytes: number): void {
    if (this.unsavedBytes < bytes || this.session.isBeingRemoved || this.session.removed.aborted) return;
    this.unsavedBytes = 0;
    try {
      const summary = this.reader.save(VERSION);
      if (summary) this.deps.journals.saveSummary(this.session.id, summary);
    } catch (error) {
      // If someone has deleted the journal, there is nothing left to summarise.
      if (errorCode(error) !== 'ENOENT') this.deps.onError(error);
    }
  }
}
