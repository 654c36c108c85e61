import type { InputKind } from './terminal.ts';

/** What a holder notes in its event log. Keystrokes are never among it. */
export type SessionFact =
  | { type: 'start'; run: number; pid: number }
  /** The body of an OSC 7501 report, unparsed. `foreground` names the program that had the terminal. */
  | { type: 'status'; report: string; foreground?: string }
  | { type: 'title'; title: string; foreground?: string }
  | { type: 'hook'; payload: string }
  /** `note` is the sender's own remark on the input, and means nothing to the holder. */
  | { type: 'input'; kind: InputKind; writer: string; guarded?: true; note?: string }
  /** A program that a signal ended has the code that a shell would give it: 128 plus the signal. */
  | { type: 'exit'; run: number; code: number; signal?: number };

/** The note on input that ends in Ctrl+C, which empties an input box. */
export const CTRL_C_NOTE = 'ctrl-c';

export function noteOn(kind: InputKind, bytes: Uint8Array): string | undefined {
  const end = String.fromCharCode(...bytes.subarray(-12));
  return kind === 'key' && /(\x03|\x1b\[99;5(:\d)?u|\x1b\[27;5;99~)$/.test(end) ? CTRL_C_NOTE : undefined;
}

export type SessionEvent = SessionFact & {
  /** Counts from 1 over the whole life of a session. */
  number: number;
  /** The output offset at which it happened. */
  offset: number;
  /** Milliseconds since 1970. */
  time: number;
};

export type ExitEvent = Extract<SessionEvent, { type: 'exit' }>;

/** Where a journal ends, and so where the next run takes it up. */
export interface JournalEnd {
  offset: number;
  /** The number of the next row of history. */
  row: number;
  /** The number of the last event. */
  event: number;
}
