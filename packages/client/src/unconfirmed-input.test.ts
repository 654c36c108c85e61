import { expect, test } from 'vitest';
import { UnconfirmedInput } from './unconfirmed-input.ts';

function expired(sends: number[]) {
  const notices = [];
  const outcomes = {};
  const unconfirmed = new UnconfirmedInput((notice) => notices.push(notice));
  const inputs = sends.map((count, index) => {
    const seq = index + 1;
    return { seq, kind: 'key', run: 1, sends: count, onOutcome: (outcome) => (outcomes[seq] = outcome) };
  });
  for (const input of inputs) if (input.sends > 0) unconfirmed.recordSent(input);
  unconfirmed.add(inputs);
  return { unconfirmed, notices, outcomes };
}

test('input that was never sent is dropped at once', () => {
  const { unconfirmed, notices, outcomes } = expired([0]);
  expect([outcomes, notices, unconfirmed.checkFrames()]).toEqual([
    { 1: 'dropped' },
    [expect.stringMatching('dropped')],
    [],
  ]);
});

test("input that was sent has no outcome until the holder's answer", () => {
  const { unconfirmed, notices, outcomes } = expired([1, 1]);
  expect(outcomes).toEqual({});
  expect(unconfirmed.checkFrames().map(({ seq }) => seq)).toEqual([1, 2]);
  unconfirmed.handleAnswer(1, true);
  unconfirmed.handleAnswer(2, false);
  expect(outcomes).toEqual({ 1: 'typed', 2: 'dropped' });
  expect(notices.at(-1)).toMatch('The end of');
});

test('the outcome is unknown if later input was sent, or if the run has ended', () => {
  const { unconfirmed, outcomes } = expired([1, 1]);
  unconfirmed.recordSent({ seq: 3 });
  unconfirmed.checkFrames();
  unconfirmed.handleAnswer(1, true);
  unconfirmed.handleAnswer(2, null);
  expect(outcomes).toEqual({ 1: 'unknown', 2: 'unknown' });
});
