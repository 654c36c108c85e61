import type { InputKind } from './terminal.ts';

/** What a holder records in its event log. An `input` event never contains the keystrokes themselves. */
export type SessionEventData =
  | { type: 'start'; run: number; pid: number }
  /** The body of an OSC 7501 report, unparsed. `foreground` names the program that had the terminal. */
  | { type: 'status'; report: string; foreground?: string }
  | { type: 'title'; title: string; foreground?: string }
  | { type: 'hook'; payload: string }
  /** `note` is a label that the sender puts on the input. The holder stores it without interpreting it. */
  | { type: 'input'; kind: InputKind; writer: string; guarded?: true; note?: string }
  /** If a signal ended the program, `code` is 128 plus the signal's number, as in a shell. */
  | { type: 'exit'; run: number; code: number; signal?: number };

/** The `note` for input that ends with Ctrl+C, which clears an agent's input box. */
export const CTRL_C_NOTE = 'ctrl-c';

/** Returns the `note` to record with this input, if any. It knows the plain, kitty and xterm encodings of Ctrl+C. */
export function noteForInput(kind: InputKind, bytes: Uint8Array): string | undefined {
  const end = String.fromCharCode(...bytes.subarray(-12));
  return kind === 'key' && /(\x03|\x1b\[99;5(:\d)?u|\x1b\[27;5;99~)$/.test(end) ? CTRL_C_NOTE : undefined;
}

export type SessionEvent = SessionEventData & {
  /** Counts from 1 over the whole life of a session. */
  number: number;
  /** The output offset at which the event happened. */
  offset: number;
  /** Milliseconds since 1970. */
  time: number;
};

export type ExitEvent = Extract<SessionEvent, { type: 'exit' }>;

/** Where a journal ends, which is where the next run continues writing. */
export interface JournalEnd {
  offset: number;
  /** The number of the next row of history. */
  row: number;
  /** The number of the last event. */
  event: number;
}
