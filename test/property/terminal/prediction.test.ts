// The browser draws the predictor's answer as an element over its terminal, at each key, output and `onChange`.

import fc from 'fast-check';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Emulator } from '../../../packages/terminal/src/emulator.ts';
import { Predictor } from '../../../packages/terminal/src/prediction/predictor.ts';
import { EDITOR } from '../../support/predicting-client.ts';
import { describeTerminal, RUNS, startSession } from './play.ts';
import { echoOf, ROUND_TRIP_MS, size, steps } from './typing.ts';

beforeAll(() => vi.useFakeTimers({ toFake: ['setTimeout', 'Date'] }));
afterAll(() => vi.useRealTimers());

const FEWER_RUNS = { ...RUNS, numRuns: RUNS.numRuns / 8 };

/** `drawn` has every prediction that the page has drawn, and `undefined` for each time that it drew none. */
function openPage(start) {
  const terminal = new Emulator(start);
  const screen = terminal.predictedScreen;
  const drawn = [];
  const draw = () => drawn.push(predictor.prediction);
  const predictor = new Predictor(draw);
  const { session, print } = startSession(start, (bytes) => {
    terminal.write(bytes);
    predictor.observe(screen);
    draw();
  });
  const type = (key: string) => {
    predictor.typed(screen, key, new Promise((resolve) => setTimeout(resolve, ROUND_TRIP_MS + 25, true)));
    draw();
  };
  return { terminal, session, print, type, drawn };
}

test('after any typing and any output, the page shows the real screen and no prediction', async () => {
  let predictions = 0;
  const property = fc.asyncProperty(size, fc.boolean(), steps, async (start, hasEditor, script) => {
    const { terminal, session, print, type, drawn } = openPage(start);
    print(hasEditor ? `${EDITOR}$ ` : '$ ');
    for (const { key, isEchoed, output, waitMs } of script) {
      if (output) print(output);
      if (key) type(key);
      if (key && isEchoed) setTimeout(() => print(echoOf(key)), ROUND_TRIP_MS);
      if (waitMs) await vi.advanceTimersByTimeAsync(waitMs);
    }
    await vi.runAllTimersAsync();

    expect(drawn.at(-1)).toBeUndefined();
    expect(describeTerminal(terminal)).toEqual(describeTerminal(session));
    const shown = drawn.filter(Boolean);
    predictions += shown.length;
    expect(shown.filter(({ x, y, cells }) => x + cells.length > start.cols || y >= start.rows)).toEqual([]);
  });
  await fc.assert(property, FEWER_RUNS);
  expect(predictions).toBeGreaterThan(FEWER_RUNS.numRuns / 2);
});

test('a password is never drawn, however early it is typed and however late its prompt comes', async () => {
  const text = (letters: string) => fc.string({ unit: fc.constantFrom(...letters), maxLength: 12, size: 'max' });
  const scene = fc.record({
    hasEditor: fc.boolean(),
    command: text('abc '),
    // Only the password has a Z, and its other letters are the command's.
    password: text('abcZZ'),
    lastKey: fc.constantFrom('\r', '\t', '\x07', '\x1b[<0;1;1M'),
    mask: fc.constantFrom('', '*', '•', 'x'),
    promptDelayMs: fc.nat(1500),
    pausesMs: fc.array(fc.nat(400), { minLength: 1, maxLength: 5 }),
  });
  const property = fc.asyncProperty(
    scene,
    async ({ hasEditor, command, password, lastKey, mask, promptDelayMs, pausesMs }) => {
      const { print, type, drawn } = openPage({ cols: 40, rows: 4 });
      print(hasEditor ? `${EDITOR}$ ` : '$ ');
      for (const [at, key] of [...command, lastKey, ...password].entries()) {
        type(key);
        if (at === command.length) setTimeout(() => print('\r\nWho? '), ROUND_TRIP_MS + promptDelayMs);
        else setTimeout(() => print(at < command.length ? key : mask), ROUND_TRIP_MS);
        await vi.advanceTimersByTimeAsync(pausesMs[at % pausesMs.length]);
      }
      await vi.runAllTimersAsync();
      expect(drawn.flatMap((prediction) => prediction?.cells ?? [])).not.toContain('Z');
    },
  );
  await fc.assert(property, FEWER_RUNS);
});
