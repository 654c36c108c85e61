// The protocol between a holder and the server. A running holder cannot be upgraded, so a new server must work with old
// holders: add to this protocol, but never change or remove anything.

import type { ExitEvent, JournalEnd, SessionEvent } from './session-events.ts';
import type { InputKind, Palette, ScreenText, Size } from './terminal.ts';

export const HOLDER_VERSION = 1;

/** File names inside a session's folder, which is the holder's working directory. */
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
  /**
   * Increases with each input from one writer. If the holder has already seen the number, it acknowledges the input
   * without typing it again.
   */
  seq: number;
  run: number;
  /**
   * An event number, which makes this a guarded write: the holder refuses the input if a status, a title or a person's
   * input came after that event.
   */
  guard?: number;
  note?: string;
}

export type InputResult = 'typed' | 'repeated' | 'old-run' | 'guarded' | 'full';

/**
 * The holder answers each request with one `reply` that has the same `id`. Replies and streamed output stay in order.
 */
export interface HolderRequests {
  /**
   * Starts streaming output. Replies with the output since `offset` if that is still in memory, and otherwise with a
   * snapshot.
   */
  'catch-up': { request: { offset?: number; scrollback: number }; reply: CatchUp };
  /** Stops streaming output. Events are still sent. */
  unwatch: { request: object; reply: object };
  snapshot: { request: { scrollback: number }; reply: Size & { offset: number } };
  /**
   * Returns the screen as text. With `notify`, the holder sends one `stirred` notice when the screen next changes. With
   * `spinner`, it first records the title, even if that is only another frame of a spinner.
   */
  look: { request: { notify?: boolean; spans?: boolean; spinner?: boolean }; reply: ScreenText };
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
  /**
   * Set if the program has ended, and the holder is still alive only because it could not write the exit to the
   * journal.
   */
  exit?: ExitEvent;
}

export type HolderNotice =
  | HolderHello
  | { type: 'reply'; id: number; error?: string }
  /** `offset` is the output offset at the end of the payload. */
  | { type: 'output'; offset: number }
  | ({ type: 'resized'; offset: number } & Size)
  /** The server read too slowly, so the holder streams no more output to it until the next `catch-up`. */
  | { type: 'skipped' }
  /** The screen has changed since a `look` request with `notify`. */
  | { type: 'stirred' }
  | { type: 'event'; event: SessionEvent };
