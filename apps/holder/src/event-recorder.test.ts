import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { EventRecorder } from './event-recorder.ts';
import { InputGate } from './input-gate.ts';

let events = [];
let recorder: EventRecorder;
beforeEach(() => {
  vi.useFakeTimers();
  events = [];
  recorder = new EventRecorder(
    0,
    () => 0,
    (event) => events.push(event),
  );
});
afterEach(() => vi.useRealTimers());

test('a flood of status reports is rate-limited, and the last report is still recorded', () => {
  for (let count = 1; count <= 10_000; count++) recorder.record({ type: 'status', report: `${count}` });
  vi.runAllTimers();
  expect(events.length).toBeLessThan(100);
  expect(events.at(-1)).toMatchObject({ report: '10000', number: events.length });
});

test('in a flood, a status report with an id replaces only a report with the same id', () => {
  for (let count = 0; count < 100; count++) recorder.record({ type: 'status', report: 'state=idle' });
  const last = ['state=working', 'state=clear:id=a', 'state=working:id=b'];
  for (const report of ['state=blocked:id=a', ...last]) recorder.record({ type: 'status', report });
  vi.runAllTimers();
  expect(events.map(({ report }) => report).slice(-4)).toEqual(['state=idle', ...last]);
});

test('a flood of new ids is rate-limited too, and the main state is still recorded', () => {
  for (let count = 0; count < 10_000; count++)
    recorder.record({ type: 'status', report: count === 5000 ? 'state=done' : `state=working:id=${count}` });
  vi.runAllTimers();
  expect(events.length).toBeLessThan(100);
  expect(events.map(({ report }) => report)).toContain('state=done');
});

test('a spinner in the title does not hold back a status report', () => {
  for (let count = 0; count < 100; count++) recorder.record({ type: 'title', title: `${count}` });
  recorder.record({ type: 'status', report: 'state=done' });
  expect(events.at(-1)).toMatchObject({ report: 'state=done' });
});

test('input gets its time before the program can act on it', () => {
  const before = Date.now();
  const gate = new InputGate(1, { isIdle: true, offer: () => vi.advanceTimersByTime(50) }, recorder);
  gate.admit({ kind: 'key', writer: 'person', seq: 1, run: 1 }, Buffer.from('\r'));
  expect(events).toMatchObject([{ type: 'input', time: before }]);
});

test('a key that has not been recorded yet still fails a guard', () => {
  const key = { type: 'input', kind: 'key', writer: 'person' };
  recorder.record(key);
  recorder.record(key);
  expect(events).toHaveLength(1);
  expect(recorder.hasChangedSince(1)).toBe(true);
});

test.each([
  ['mouse', '\x1b[<0;5;5M', 'guarded'],
  ['mouse', '\x1b[<35;5;5M', 'typed'],
  ['mouse', '\x1b[<64;5;5M', 'typed'],
  ['focus', '\x1b[I', 'typed'],
])('after the %s report %j, a guarded write is %s', (kind, report, result) => {
  const gate = new InputGate(1, { isIdle: true, offer: () => true }, recorder);
  gate.admit({ kind, writer: 'person', seq: 1, run: 1 }, Buffer.from(report));
  expect(gate.admit({ kind: 'key', writer: 'inbox', seq: 1, run: 1, guard: 0 }, Buffer.from('\r'))).toBe(result);
});

test('a guarded write never waits behind other input', () => {
  const offer = vi.fn();
  const gate = new InputGate(1, { isIdle: false, offer }, recorder);
  expect(gate.admit({ kind: 'key', writer: 'inbox', seq: 1, run: 1, guard: 0 }, Buffer.from('\r'))).toBe('full');
  expect(offer).not.toHaveBeenCalled();
});
