import { expect, test } from 'vitest';
import { nextReceipt } from './receipt.ts';

const message = { id: 'm', text: 'Hello', status: 'typed', isForAgent: true };
const signals = { delivery: { id: 'm', entered: { time: 0 } } };
const receiptAt = (now, detected, more?) => nextReceipt(message, signals, { agent: {}, detected, ...more }, now);

test('a message that begins no turn within 10 seconds is unconfirmed', () => {
  expect(receiptAt(9999, { state: 'idle' })).toBeUndefined();
  expect(receiptAt(10_000, { state: 'idle' })).toEqual({ status: 'unconfirmed', done: true });
});

test('a message has no deadline while the agent shows that it has queued it', () => {
  expect(receiptAt(600_000, { state: 'running', hasQueuedPrompt: true })).toBeUndefined();
  expect(receiptAt(600_000, { state: 'working' })).toEqual({ status: 'accepted' });
});

test("a message gets its 10 seconds again when it leaves the agent's queue", () => {
  const left = { promptHeldUntil: 600_000 };
  expect(receiptAt(609_999, { state: 'idle' }, left)).toBeUndefined();
  expect(receiptAt(610_000, { state: 'idle' }, left)).toEqual({ status: 'unconfirmed', done: true });
});

test('a command counts as typed once it has left the input box, and is unconfirmed if it stays there', () => {
  const command = { ...message, text: '/clear', isCommand: true };
  const receiptWith = (draft, now) =>
    nextReceipt(command, signals, { agent: {}, detected: { state: 'idle', box: { draft } } }, now);
  expect(receiptWith('', 2000)).toEqual({ status: 'typed', done: true });
  expect(receiptWith('/clear', 9999)).toBeUndefined();
  expect(receiptWith('/clear', 10_000)).toEqual({ status: 'unconfirmed', done: true });
});

test('a message that only the screen had shown as begun is unconfirmed if it is still in the box afterwards', () => {
  const receiptWith = (draft) =>
    nextReceipt(
      { ...message, status: 'accepted' },
      signals,
      { agent: {}, detected: { state: 'idle', box: { draft } } },
      0,
    );
  expect(receiptWith('Hello')).toEqual({ status: 'unconfirmed', done: true });
  expect(receiptWith('')).toMatchObject({ outcome: 'completed', done: true });
});
