// The requests that the history thread answers in one piece. (`streams.ts` has those with long answers.) All terminal
// emulation in the server happens on that thread, so that it never blocks the event loop.

import { listSegments } from '@roam/journal/files';
import { readLastEvent } from '@roam/journal/reader';
import { toBytes } from '@roam/protocol/frames';
import type { ExtentQuery, RowsQuery, Span } from '@roam/protocol/history';
import type { JournalEnd } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { conversationJobs, LOCAL_FILES } from './conversation/jobs.ts';
import { playSegment, withBlankNormalScreen } from './covered-rows.ts';
import type { JournalLocation } from './journal.ts';
import { openJournal } from './open-journal.ts';
import { readRecording } from './recording.ts';
import { Replay } from './replay.ts';
import { readExtent, readRows } from './rows.ts';
import { listSavedConversations } from './saved-conversations.ts';

interface FinalTerminal extends Size {
  offset: number;
  payload: Uint8Array;
}

export interface Screen extends Size {
  lines: string[];
  /** Set for the format `spans`. */
  spans?: Span[][];
  cursor: { x: number; y: number };
  /** The program expects arrow keys in application mode (`ESC O A`, not `ESC [ A`). */
  applicationCursor: boolean;
}

/** A screen as plain text, with escape sequences, with `<dim>` tags around dim parts, or as plain text and spans. */
export type ScreenFormat = 'plain' | 'ansi' | 'dim' | 'spans';

const markDimText = (spans: Span[]) =>
  spans
    .map(({ text, styles }) => (styles?.includes('dim') && text.trim() ? `<dim>${text}</dim>` : text))
    .join('')
    .replace(/<\/dim>( *)<dim>/g, '$1');

/** Replays the last two segments, because the last one alone may have only just begun, or may be damaged. */
function replayEnd(folder: string): Replay {
  return new Replay(openJournal({ folder }), listSegments(folder).slice(-2)[0] ?? 0, { keepScrollback: true }).finish();
}

export const jobs = {
  /** Returns the offset, the row number and the event number from which the session's next run continues. */
  journalEnd({ folder }: { folder: string }): JournalEnd {
    const journal = openJournal({ folder });
    // Only the screen matters here, so the last segment is enough, unless its start is damaged.
    const start = journal.segments().findLast((segment) => journal.readStart(segment)) ?? journal.segments().at(-1);
    const { offset, nextRow, emulator } = new Replay(journal, start ?? 0).finish();
    const lastEvent = readLastEvent(folder);
    return {
      // The next run must not reuse an offset that a client may have seen, even if the record for that offset is lost.
      offset: Math.max(offset, lastEvent?.offset ?? 0, (listSegments(folder).at(-1) ?? -1) + 1),
      row: nextRow + emulator.normalScreen().length,
      event: lastEvent?.number ?? 0,
    };
  },

  /** Returns a snapshot of a session whose program has ended. */
  finalTerminal({ folder, scrollback }: { folder: string; scrollback: number }): FinalTerminal {
    const { emulator, offset } = replayEnd(folder);
    return { ...emulator.size, offset, payload: toBytes(emulator.snapshot(scrollback)) };
  },

  /** Rebuilds a holder's snapshot, with blanks for the rows that are hidden from guests. See `covered-rows.ts`. */
  guestSnapshot({ folder, cutoff, offset, payload, ...size }: FinalTerminal & JournalLocation): Uint8Array {
    const journal = openJournal({ folder, cutoff });
    const segment = journal.segments().findLast((start) => start < offset) ?? journal.origin;
    const start = journal.readStart(segment);
    return (start && playSegment(journal, segment, start, offset)) ?? withBlankNormalScreen(size, payload);
  },

  rows: (query: RowsQuery & JournalLocation) => readRows(openJournal(query), query),
  extent: (query: ExtentQuery & JournalLocation) => readExtent(openJournal(query), query),
  recording: (query: { offset: number } & JournalLocation) => readRecording(openJournal(query), query.offset),

  ...conversationJobs(LOCAL_FILES),
  savedConversations: listSavedConversations,

  /** Turns a snapshot into lines of text. */
  screen({ snapshot, size, format }: { snapshot: Uint8Array; size: Size; format: ScreenFormat }): Screen {
    const emulator = new Emulator(size, { format: format === 'dim' ? 'spans' : format });
    emulator.write(snapshot);
    const rows = emulator.screen();
    return {
      ...emulator.size,
      lines: rows.map(({ text, spans = [] }) => (format === 'dim' ? markDimText(spans) : text).replace(/ +$/, '')),
      ...(format === 'spans' && { spans: rows.map(({ spans = [] }) => spans) }),
      cursor: emulator.cursor,
      applicationCursor: emulator.state().privateModes.get(1) === true,
    };
  },
};

export type Jobs = typeof jobs;

/** The jobs that read one journal. `JobQuery` is a job's input without the journal's folder. */
export type JournalJob = Exclude<keyof Jobs, 'screen' | 'savedConversations'>;
export type JobQuery<Name extends JournalJob> = Omit<Parameters<Jobs[Name]>[0], 'folder'>;
