import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';
import { describeTerminal, filtered, RUNS } from './play.ts';
import { flood, output, size } from './streams.ts';

test('passing over plain lines gives the terminal, the scrollback and the history that drawing them does', () => {
  const script = fc.array(fc.oneof({ weight: 5, arbitrary: output }, { weight: 1, arbitrary: flood }), {
    maxLength: 20,
    size: 'max',
  });
  let passedOver = 0;
  const property = fc.property(size, script, fc.nat(5), fc.nat(), (start, script, scrollback, cut) => {
    const bytes = filtered(script.join(''), start);
    const outcome = (write, keepsRows) => {
      const history = [];
      const emulator = new Emulator(start, {
        scrollback,
        onHistory: keepsRows ? (row) => history.push(row) : undefined,
      });
      const { addPlainLines } = emulator.history;
      emulator.history.addPlainLines = (...lines) => ++passedOver && addPlainLines.apply(emulator.history, lines);
      write(emulator);
      return {
        ...describeTerminal(emulator),
        above: emulator.scrollback(scrollback),
        count: emulator.historyRows,
        history,
      };
    };
    // Text is always drawn in full.
    const drawn = outcome((emulator) => emulator.write(bytes.toString()), true);
    const inTwo = (emulator) => {
      emulator.write(bytes.subarray(0, cut % (bytes.length + 1)));
      emulator.write(bytes.subarray(cut % (bytes.length + 1)));
    };
    expect(outcome(inTwo, true)).toEqual(drawn);
    expect(outcome(inTwo, false)).toEqual({ ...drawn, history: [] });
  });
  fc.assert(property, RUNS);
  expect(passedOver).toBeGreaterThan(RUNS.numRuns);
});

test('a flood that comes in long and short pieces makes no more lines than the terminal can hold', () => {
  const emulator = new Emulator({ cols: 20, rows: 5 }, { scrollback: 50 });
  const made = new Set();
  for (let round = 0; round < 20; round++) {
    for (const count of [500, 30]) {
      emulator.write(Buffer.from(`round ${round}\r\n`.repeat(count)));
      const { lines } = emulator.core.buffers.normal;
      for (let y = 0; y < lines.length; y++) made.add(lines.get(y));
    }
  }
  expect(made.size).toBe(55);
  expect(emulator.scrollback(50).map(({ text }) => text)).toEqual(Array(50).fill('round 19'));
});
