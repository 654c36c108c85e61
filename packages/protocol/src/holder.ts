// The protocol between a holder and the server. Running holders cannot be upgraded, so it only ever grows.

import type { ExitEvent, JournalEnd, SessionEvent } from './session-events.ts';
import type { InputKind, Palette, ScreenText, Size } from './terminal.ts';

export const HOLDER_VERSION = 1;

/** Names within a session's folder, which is its holder's working directory. */
export const HOLDER_SOCKET = 'holder.sock';
export const JOURNAL_FOLDER = 'journal';

/** What a holder is told to run. */
export interface HolderLaunch {
  /** Counts the session's launches, from 1. */
  run: number;
  command: string[];
  cwd: string;
  env: Record<string, string>;
  umask: number;
  size: Size;
  palette?: Palette;
  resume: JournalEnd;
  historyLimitBytes: number;
}

export interface InputHeader {
  kind: InputKind;
  writer: string;
  /** Rises with each input from one writer. One that was seen before is acknowledged and not typed again. */
  seq: number;
  run: number;
  /** Makes this a guarded write: refused if a status, a title or a person's input came after this event. */
  guard?: number;
  note?: string;
}

export type InputResult = 'typed' | 'repeated' | 'old-run' | 'guarded' | 'full';

/** Each request is answered by one `reply` with its `id`, in order with the stream. */
export interface HolderRequests {
  /** Starts the stream. Answers with the output since `offset` if that is in memory, else with a snapshot. */
  'catch-up': { request: { offset?: number; scrollback: number }; reply: CatchUp };
  /** Stops the stream of output. Events go on. */
  unwatch: { request: object; reply: object };
  snapshot: { request: { scrollback: number }; reply: Size & { offset: number } };
  /** The screen as text. With `notify`, one `stirred` follows when it next changes. */
  look: { request: { notify?: boolean }; reply: ScreenText };
  input: { request: InputHeader; reply: { result: InputResult } };
  resize: { request: Size; reply: object };
  palette: { request: { palette: Palette }; reply: object };
  /** Writes all output so far to the journal. */
  flush: { request: object; reply: object };
  /** Records the frame's payload in the event log. */
  hook: { request: object; reply: object };
}

export type CatchUp = Size & { kind: 'missed' | 'snapshot'; offset: number };

export type HolderRequest = {
  [Type in keyof HolderRequests]: { type: Type; id: number } & HolderRequests[Type]['request'];
}[keyof HolderRequests];

interface HolderHello extends Size {
  type: 'hello';
  version: number;
  run: number;
  pid: number;
  /** Set when the program has ended, and the holder stays only because the journal could not take the news. */
  exit?: ExitEvent;
}

export type HolderNotice =
  | HolderHello
  | { type: 'reply'; id: number; error?: string }
  /** `offset` is where the payload ends. */
  | { type: 'output'; offset: number }
  | ({ type: 'resized'; offset: number } & Size)
  /** This connection read too slowly, and its stream has stopped until the next `catch-up`. */
  | { type: 'skipped' }
  | { type: 'stirred' }
  | { type: 'event'; event: SessionEvent };
