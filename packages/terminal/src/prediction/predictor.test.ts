import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Emulator } from '../emulator.ts';
import { Predictor } from './predictor.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** A client whose program answers each key with `respond(key)`, after a round trip. */
function client(prompt, respond, roundTripMs = 300) {
  const emulator = new Emulator({ cols: 30, rows: 5 });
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
    const text = [...emulator.screenText().lines[y].padEnd(30)];
    text.splice(x ?? 0, cells.length, ...cells);
    if (caretX !== undefined) text.splice(caretX, 0, '|');
    drawn += cells.join('');
    return text.join('').trimEnd();
  }
  /** Types a key every 100 ms, and returns the row as it was right after each. */
  async function type(keys) {
    const rows = [];
    for (const key of keys) {
      setTimeout(() => print(respond(key)), roundTripMs);
      predictor.typed(screen, key, new Promise((resolve) => setTimeout(resolve, roundTripMs + 25, true)));
      rows.push(row());
      await vi.advanceTimersByTimeAsync(100);
    }
    return rows;
  }
  print(prompt);
  return { type, print, row, drawn: () => drawn, rest: () => vi.advanceTimersByTimeAsync(2000) };
}

const echo = (key) => ({ '\r': '\r\n$ ', '\x7f': '\b \b', '\x1b[D': '\b' })[key] ?? key;

test('keys show once an earlier key in the line has been echoed', async () => {
  const { type } = client('$ ', echo);
  expect(await type('git log')).toEqual(['$', '$', '$', '$ g', '$ git l|', '$ git lo|', '$ git log|']);
  expect(await type('\rls -l')).toEqual(['$ git log|', '$ git log|', '$ git log', '$', '$ ls -|', '$ ls -l|']);
});

test('nothing is predicted on a fast link', async () => {
  const { type, drawn } = client('$ ', echo, 20);
  await type('git log');
  expect(drawn()).toBe('');
});

test('Backspace and the arrows are predicted, but never into the prompt', async () => {
  const { type, rest } = client('$ ', echo);
  await type('cat');
  await rest();
  expect(await type(['\x1b[D', 'r'])).toEqual(['$ ca|t', '$ car|t']);
  await type('\rab');
  await rest();
  expect(await type('\x7f\x7f\x7f')).toEqual(['$ a|', '$ |', '$ |']);
});

test.each([
  ['prints nothing', () => ''],
  ['prints stars', () => '*'],
  ['prints an x', () => 'x'],
])('a password prompt that %s never shows the password, even if it is typed ahead', async (_, mask) => {
  let isSecret = false;
  const { type, drawn } = client('$ ', (key) => {
    if (isSecret) return mask();
    isSecret = key === '\r';
    return isSecret ? '\r\nWho? ' : key;
  });
  await type('sudo ls\r*x*xSECRET');
  expect(drawn()).toContain('ls');
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test('a prompt that appears by itself ends the predictions', async () => {
  let respond = echo;
  const { type, print, rest, drawn } = client('$ ', (key) => respond(key));
  await type('ahead');
  await rest();
  print('\r\nWho? ');
  respond = () => '';
  await type('SECRET');
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test('a wrong guess goes away, and the next guess must be confirmed again', async () => {
  let respond = echo;
  const { type, rest, row } = client('$ ', (key) => respond(key));
  await type('ab');
  await rest();
  respond = () => '';
  expect(await type('c')).toEqual(['$ abc|']);
  await rest();
  expect([row(), ...(await type('d'))]).toEqual(['$ ab', '$ ab']);
});

test('a box with a caret of its own is followed as it moves and wraps, and its border is left alone', async () => {
  let text = '';
  let top = 1;
  const draw = () => {
    const line = text.slice(Math.floor(text.length / 20) * 20);
    return `\x1b[?25l\x1b[2J\x1b[${top}H│ > ${line}\x1b[7m \x1b[27m${' '.repeat(19 - line.length)}│\x1b[5H`;
  };
  const { type } = client(draw(), (key) => {
    text += key;
    top = 1 + (text.length % 3);
    return draw();
  });
  const rows = await type('abcdefghijklmnopqrstuvwyzABC');
  expect(rows[10]).toBe('│ > abcdefghijk|         │');
  expect(rows[20]).toBe('│ > abcdefghijklmnopqrs| │');
  expect(rows.at(-1)).toBe('│ > uvwyzABC|            │');
});

test("keys in kitty's encoding are predicted, and their releases change nothing", async () => {
  const codes = { '\x1b[97u': 'a', '\x1b[98:66;2u': 'B' };
  const { type, rest } = client('$ ', (key) => codes[key] ?? '');
  await type(['\x1b[97u', '\x1b[97;1:3u']);
  await rest();
  expect((await type(['\x1b[57441;2u', '\x1b[98:66;2u', '\x1b[98;2:3u'])).at(-1)).toBe('$ aB|');
});
