// `roam attach` draws predicted echo, notices and the switcher straight into the user's terminal, and must undo them exactly.

import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Display } from '../../../apps/cli/src/attach/display.ts';
import '../../../apps/cli/src/attach/overlay-parts.ts';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';
import { Predictor } from '../../../packages/terminal/src/prediction/predictor.ts';
import { EDITOR } from '../../support/predicting-client.ts';
import { describeTerminal, RUNS, startSession } from './play.ts';
import { echoOf, ROUND_TRIP_MS, size, steps } from './typing.ts';

beforeAll(() => vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] }));
afterAll(() => vi.useRealTimers());

/** When drawn again, a link becomes two links side by side, and an empty cell with a colour becomes a space. */
const plain = ({ text, wrapped }) => ({
  wrapped,
  text: text.replace(/\x1b\]8;.*?\x1b\\|\x1b\[.*?[mq]/g, '').trimEnd(),
});

test("a notice covers the cell before the program's cursor too", async () => {
  const start = { cols: 9, rows: 2 };
  const outer = new Emulator(start);
  const display = new Display({ size: start, draw: (bytes) => outer.write(bytes), resetModes() {} });
  await display.snapshot({ preamble: () => '' }, { ...start, reason: 'repaint' }, Buffer.from('abcde'));
  await display.setNotice('roam');
  expect([outer.screenText().lines[0], outer.cursor]).toEqual(['abc roam', { x: 5, y: 0 }]);
});

test("after any typing and any output, the user's terminal ends equal to the session's", async () => {
  let predictions = 0;
  const property = fc.asyncProperty(size, steps, async (start, script) => {
    const outer = new Emulator(start);
    const display = new Display({ size: start, draw: (bytes) => outer.write(bytes), resetModes() {}, resetTitle() {} });
    const predictor = new Predictor(() => display.refresh());
    const source = { predictor, history: () => [], preamble: () => '', repaint: () => false };
    const { session, print } = startSession(start, (bytes) => display.output(bytes));
    await display.snapshot(source, { ...start, reason: 'repaint' }, Buffer.from(session.snapshot(0)));
    const scrolledBefore = outer.historyRows;
    print(EDITOR);

    for (const { key, isEchoed, output, waitMs, notice } of script) {
      if (output) print(output);
      if (notice !== undefined) display.setNotice(notice);
      if (key) display.predict(predictor, key, new Promise((resolve) => setTimeout(resolve, ROUND_TRIP_MS, true)));
      if (key && isEchoed) setTimeout(() => print(echoOf(key)), ROUND_TRIP_MS);
      await display.refresh();
      if (predictor.prediction) predictions++;
      if (waitMs) await vi.advanceTimersByTimeAsync(waitMs);
    }
    await vi.runAllTimersAsync();
    await display.setNotice('');

    const rows = session.historyRows;
    expect(describeTerminal(outer)).toEqual(describeTerminal(session));
    expect(outer.historyRows - scrolledBefore).toBe(rows);
    const scrolled = session.scrollback(rows).map(plain);
    expect(outer.scrollback(scrolled.length).map(plain)).toEqual(scrolled);
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns / 4 });
  expect(predictions).toBeGreaterThan(RUNS.numRuns / 8);
});
