import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import type { Home } from '@roam/home/home';
import { type EventSummary, readEventSummary, writeEventSummary } from '@roam/journal/event-summary';
import { readLastEvent, scanEvents } from '@roam/journal/reader';
import { JOURNAL_FOLDER } from '@roam/protocol/holder';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';
import type { JobQuery, Jobs, JournalJob, Screen, ScreenFormat } from './jobs.ts';
import type { SavedQuery } from './saved-conversations.ts';
import type { StreamControl, StreamName, StreamPiece, StreamQuery } from './streams.ts';
import type { HistoryThread } from './thread.ts';

/** Reads sessions' journals. It is an interface so that tests can run sessions on fake holders, which write no files. */
export interface Journals {
  lastEvent(sessionId: string): SessionEvent | undefined;
  /** The session's events after the one with the number `after`, in batches. Earlier events are not read. */
  events(sessionId: string, after?: number): AsyncGenerator<SessionEvent[]>;
  /** What a server last saved of the events that it had read. The holder may drop the events that this covers. */
  readSummary(sessionId: string): EventSummary | undefined;
  saveSummary(sessionId: string, summary: EventSummary): void;
  /** Runs a job that has one result. */
  query<Name extends JournalJob>(sessionId: string, name: Name, query: JobQuery<Name>): Promise<ReturnType<Jobs[Name]>>;
  /** Runs a request whose result comes as a stream of pieces. */
  read<Name extends StreamName>(
    sessionId: string,
    name: Name,
    query: StreamQuery<Name>,
    control: StreamControl,
  ): AsyncGenerator<StreamPiece<Name>>;
  /** Turns a terminal snapshot into text. */
  screen(snapshot: Uint8Array, size: Size, format: ScreenFormat): Promise<Screen>;
  /** The conversations that an agent CLI has saved. */
  savedConversations(query: SavedQuery): Promise<ReturnType<Jobs['savedConversations']>>;
}

/** The real `Journals`. The slow work runs on the history thread, so that it cannot delay anyone's typing. */
export function localJournals(home: Home, thread: HistoryThread): Journals {
  const folder = (id: string) => join(home.session(id), JOURNAL_FOLDER);
  return {
    lastEvent: (id) => readLastEvent(folder(id)),
    async *events(id, after) {
      for (const batch of scanEvents(folder(id), after)) {
        yield batch;
        await setImmediate();
      }
    },
    readSummary: (id) => readEventSummary(folder(id)),
    saveSummary: (id, summary) => writeEventSummary(folder(id), summary),
    query: (id, name, query) => thread.run(name, { ...query, folder: folder(id) } as never),
    read: (id, name, query, control) => thread.read(name, folder(id), query, control),
    screen: (snapshot, size, format) => thread.run('screen', { snapshot, size, format }),
    savedConversations: (query) => thread.run('savedConversations', query),
  };
}
