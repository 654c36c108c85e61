import { expect, test } from 'vitest';
import { nextReceipt } from './receipt.ts';

const message = { id: 'm', status: 'typed', isForAgent: true };
const signals = { delivery: { id: 'm', entered: { time: 0 } } };
const receiptAt = (now, detected) => nextReceipt(message, signals, { agent: {}, detected }, now);

test('a message that begins no turn within 10 seconds is unconfirmed', () => {
  expect(receiptAt(9999, { state: 'idle' })).toBeUndefined();
  expect(receiptAt(10_000, { state: 'idle' })).toEqual({ status: 'unconfirmed', done: true });
});

test('a message has no deadline while the agent shows that it has queued it', () => {
  expect(receiptAt(600_000, { state: 'running', hasQueuedPrompt: true })).toBeUndefined();
  expect(receiptAt(600_000, { state: 'working' })).toEqual({ status: 'accepted' });
});
