import { expect, test } from 'vitest';
import { DoubtfulInput } from './unconfirmed-input.ts';

function expired(sends: number[]) {
  const notices = [];
  const outcomes = {};
  const doubtful = new DoubtfulInput((notice) => notices.push(notice));
  const inputs = sends.map((count, index) => {
    const seq = index + 1;
    return { seq, kind: 'key', run: 1, sends: count, onOutcome: (outcome) => (outcomes[seq] = outcome) };
  });
  for (const input of inputs) if (input.sends > 0) doubtful.noteSent(input);
  doubtful.add(inputs);
  return { doubtful, notices, outcomes };
}

test('input that was never sent is dropped at once', () => {
  const { doubtful, notices, outcomes } = expired([0]);
  expect([outcomes, notices, doubtful.questions()]).toEqual([{ 1: 'dropped' }, [expect.stringMatching('dropped')], []]);
});

test("input that was sent has no outcome until the holder's answer", () => {
  const { doubtful, notices, outcomes } = expired([1, 1]);
  expect(outcomes).toEqual({});
  expect(doubtful.questions().map(({ seq }) => seq)).toEqual([1, 2]);
  doubtful.answered(1, true);
  doubtful.answered(2, false);
  expect(outcomes).toEqual({ 1: 'typed', 2: 'dropped' });
  expect(notices.at(-1)).toMatch('The end of');
});

test('the outcome is unknown if later input was sent, or if the run has ended', () => {
  const { doubtful, outcomes } = expired([1, 1]);
  doubtful.noteSent({ seq: 3 });
  doubtful.questions();
  doubtful.answered(1, true);
  doubtful.answered(2, null);
  expect(outcomes).toEqual({ 1: 'unknown', 2: 'unknown' });
});
