// What a reader of history sees of a journal. open-journal.ts makes these.

import type { readSegment, readSegmentStart } from '@roam/journal/reader';
import type { SessionEvent } from '@roam/protocol/session-events';
import type { Size } from '@roam/protocol/terminal';

/** The moment of a session before which a share link's guests may see nothing, with the screen as it was then. */
export interface HistoryCutoff extends Size {
  offset: number;
  time: number;
  /** The number of the screen's top row. */
  firstRow: number;
  snapshot: string;
}

export interface JournalLocation {
  folder: string;
  cutoff?: HistoryCutoff;
}

export interface Journal {
  /** Identifies this view of this journal, for caches. */
  key: string;
  /** The offset at which this view starts. Any output from here to the oldest segment was dropped at the size cap. */
  origin: number;
  segments(): number[];
  read(segment: number, from?: number): ReturnType<typeof readSegment>;
  readStart(segment: number): ReturnType<typeof readSegmentStart>;
  events(): Iterable<SessionEvent[]>;
}
