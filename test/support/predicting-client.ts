// A terminal with predicted echo, for tests with fake timers.

import { vi } from 'vitest';
import { Emulator } from '../../packages/terminal/src/emulator.ts';
import { Predictor } from '../../packages/terminal/src/prediction/predictor.ts';

/** A client whose program answers each key with `respond(key)`, after a round trip. */
export function client(prompt, respond, { roundTripMs = 300, echoDelayMs = 0, cols = 30 } = {}) {
  const emulator = new Emulator({ cols, rows: 5 });
  const screen = emulator.predictedScreen;
  const predictor = new Predictor(() => {});
  const print = (output) => {
    emulator.write(output);
    predictor.observe(screen);
  };
  /** Everything that was ever predicted. */
  let drawn = '';
  function row() {
    const { x, y = emulator.cursor.y, cells = [], caretX } = predictor.prediction ?? {};
    const text = [...emulator.screenText().lines[y].padEnd(cols)];
    text.splice(x ?? 0, cells.length, ...cells);
    if (caretX !== undefined) text.splice(caretX, 0, '|');
    drawn += cells.join('');
    return text.join('').trimEnd();
  }
  /** Types a key every 100 ms, and returns the row as it was right after each. */
  async function type(keys) {
    const rows = [];
    for (const key of keys) {
      setTimeout(() => print(respond(key)), roundTripMs + echoDelayMs);
      predictor.typed(screen, key, new Promise((resolve) => setTimeout(resolve, roundTripMs + 25, true)));
      rows.push(row());
      await vi.advanceTimersByTimeAsync(100);
    }
    return rows;
  }
  print(prompt);
  return { type, print, row, predictor, drawn: () => drawn, rest: () => vi.advanceTimersByTimeAsync(2000) };
}

export const echo = (key) => ({ '\r': '\r\n$ ', '\x7f': '\b \b', '\x1b[D': '\b' })[key] ?? key;

/** Shells and agents turn bracketed paste on while they edit a line. */
export const EDITOR = '\x1b[?2004h';
