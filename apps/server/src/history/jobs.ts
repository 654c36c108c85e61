// What the history thread can be asked for. All emulation in the server happens here, off its event loop.

import { listSegments } from '@roam/journal/files';
import { readLastEvent } from '@roam/journal/reader';
import { toBytes } from '@roam/protocol/frames';
import type { ExtentQuery, RowsQuery, Span } from '@roam/protocol/history';
import type { JournalEnd } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';
import { Emulator } from '@roam/terminal/emulator';
import { playSegment, withBlankNormalScreen } from './covered-rows.ts';
import { type JournalPlace, openJournal } from './journal.ts';
import { readRecording } from './recording.ts';
import { Replay } from './replay.ts';
import { readExtent, readRows } from './rows.ts';
import { readTranscriptFile } from './transcript-file.ts';

interface FinalTerminal extends Size {
  offset: number;
  payload: Uint8Array;
}

export interface Screen extends Size {
  lines: string[];
  cursor: { x: number; y: number };
  /** Arrow keys are sent in their application form. */
  applicationCursor: boolean;
}

export type ScreenLook = 'plain' | 'ansi' | 'dim';

const withDimMarked = (spans: Span[]) =>
  spans
    .map(({ text, styles }) => (styles?.includes('dim') && text.trim() ? `<dim>${text}</dim>` : text))
    .join('')
    .replace(/<\/dim>( *)<dim>/g, '$1');

/** The last segment may have only just begun, or be damaged, so the one before it is played too. */
function playEnd(folder: string): Replay {
  return new Replay(openJournal({ folder }), listSegments(folder).slice(-2)[0] ?? 0, { keepScrollback: true }).finish();
}

export const jobs = {
  journalEnd({ folder }: { folder: string }): JournalEnd {
    const { offset, nextRow, emulator } = playEnd(folder);
    const lastEvent = readLastEvent(folder);
    return {
      // Past everything that is known to have been given out, even if its record is gone.
      offset: Math.max(offset, lastEvent?.offset ?? 0, (listSegments(folder).at(-1) ?? -1) + 1),
      row: nextRow + emulator.normalScreen().length,
      event: lastEvent?.number ?? 0,
    };
  },

  finalTerminal({ folder, scrollback }: { folder: string; scrollback: number }): FinalTerminal {
    const { emulator, offset } = playEnd(folder);
    return { ...emulator.size, offset, payload: toBytes(emulator.snapshot(scrollback)) };
  },

  /** A holder's snapshot again, as it is for guests who began at the floor. */
  guestSnapshot({ folder, floor, offset, payload, ...size }: FinalTerminal & JournalPlace): Uint8Array {
    const journal = openJournal({ folder, floor });
    const segment = journal.segments().findLast((start) => start < offset) ?? journal.origin;
    const start = journal.readStart(segment);
    return (start && playSegment(journal, segment, start, offset)) ?? withBlankNormalScreen(size, payload);
  },

  rows: (query: RowsQuery & JournalPlace) => readRows(openJournal(query), query),
  extent: (query: ExtentQuery & JournalPlace) => readExtent(openJournal(query), query),
  recording: (query: { offset: number } & JournalPlace) => readRecording(openJournal(query), query.offset),

  transcript: readTranscriptFile,

  screen({ snapshot, size, look }: { snapshot: Uint8Array; size: Size; look: ScreenLook }): Screen {
    const emulator = new Emulator(size, { format: look === 'dim' ? 'spans' : look });
    emulator.write(snapshot);
    return {
      ...emulator.size,
      lines: emulator.screen().map(({ text, spans }) => (spans ? withDimMarked(spans) : text).replace(/ +$/, '')),
      cursor: emulator.cursor,
      applicationCursor: emulator.state().privateModes.get(1) === true,
    };
  },
};

export type Jobs = typeof jobs;

/** The jobs that read one journal, and what they take besides its folder. */
export type JournalJob = Exclude<keyof Jobs, 'screen' | 'transcript'>;
export type JobQuery<Name extends JournalJob> = Omit<Parameters<Jobs[Name]>[0], 'folder'>;
