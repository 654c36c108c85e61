import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { client, EDITOR, echo } from '../../../../test/support/predicting-client.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

test('keys show once two earlier keys in the line have been echoed', async () => {
  const { type } = client(`${EDITOR}$ `, echo);
  expect(await type('git log')).toEqual(['$', '$', '$', '$ g', '$ git l|', '$ git lo|', '$ git log|']);
  expect(await type('\rls -l')).toEqual(['$ git log|', '$ git log|', '$ git log', '$', '$ l', '$ ls -l|']);
});

test('nothing is predicted on a fast link', async () => {
  const { type, drawn } = client(`${EDITOR}$ `, echo, { roundTripMs: 20 });
  await type('git log');
  expect(drawn()).toBe('');
});

test('Backspace and the arrows are predicted, but never into the prompt', async () => {
  const { type, rest } = client(`${EDITOR}$ `, echo);
  await type('cat');
  await rest();
  expect(await type(['\x1b[D', 'r'])).toEqual(['$ ca|t', '$ car|t']);
  await type('\rab');
  await rest();
  expect(await type('\x7f\x7f\x7f')).toEqual(['$ a|', '$ |', '$ |']);
});

test('a wrong guess goes away, and the next guess must be confirmed again', async () => {
  let respond = echo;
  const { type, rest, row } = client(`${EDITOR}$ `, (key) => respond(key));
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
    return `${EDITOR}\x1b[?25l\x1b[2J\x1b[${top}H│ > ${line}\x1b[7m \x1b[27m${' '.repeat(19 - line.length)}│\x1b[5H`;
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
  const { type, rest } = client(`${EDITOR}$ `, (key) => codes[key] ?? '');
  await type(['\x1b[97u', '\x1b[97;1:3u', '\x1b[97u']);
  await rest();
  expect((await type(['\x1b[57441;2u', '\x1b[98:66;2u', '\x1b[98;2:3u'])).at(-1)).toBe('$ aaB|');
});

test('nine in ten keys of a long prompt show at once', async () => {
  const text = 'Find out why the login test fails on a slow machine, fix the cause, and add a test that would catch it';
  const rows = await client(`${EDITOR}$ `, echo, { cols: 120 }).type(text);
  expect(rows.filter((row) => row.endsWith('|')).length / text.length).toBeGreaterThan(0.9);
});

test('after a wrap, one echo is enough', async () => {
  const { type } = client(`${EDITOR}$ `, echo, { cols: 12 });
  expect((await type('abcdefghijklmno')).at(-1)).toBe('klmno|');
});

test('nothing is drawn beyond a full row', async () => {
  const { type, rest, predictor } = client(`${EDITOR}$ `, echo, { cols: 8 });
  await type('abcd한');
  await rest();
  await type('\x7f');
  expect(predictor.prediction).toBeUndefined();
});

test('an echo that always comes late, as through ssh, is still predicted', async () => {
  const rows = await client(`${EDITOR}$ `, echo, { echoDelayMs: 200 }).type('git log --all');
  expect(rows.slice(6).filter((row) => !row.endsWith('|'))).toEqual([]);
});
