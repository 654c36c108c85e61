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

const BRAILLE = [...'⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏'];
const setTitle = (title: string) => recorder.record({ type: 'title', title });

/** Animates the title, while the server looks at the screen after each frame. */
function spin(frames: string[], frameMs: number, totalMs: number, label = (_ms: number) => 'Working') {
  for (let index = 0; index * frameMs < totalMs; index++) {
    setTitle(`${frames[index % frames.length]} ${label(index * frameMs)}`);
    recorder.flush();
    vi.advanceTimersByTime(frameMs);
  }
}

test.each([
  ['a fast spinner', BRAILLE, 100, undefined],
  ['a slow one', ['⠂', '⠐'], 960, undefined],
  ['one that goes back and forth', [...'·✢✳✶✻✽✻✶✳✢'], 120, undefined],
  ['one that counts seconds', BRAILLE, 100, (ms: number) => `Working (${Math.floor(ms / 1000)}s)`],
])('an hour of %s in the title adds about one event a minute', (_name, frames, frameMs, label) => {
  spin(frames, frameMs, 3_600_000, label);
  expect(events.length).toBeLessThan(110);
});

test('the title that ends a spinner is recorded at once, and so is the start of the next spinner', () => {
  for (let turn = 0; turn < 10; turn++) {
    spin(BRAILLE, 100, 30_000);
    setTitle('Ready');
    expect(events.at(-1).title).toBe('Ready');
    setTitle('⠋ Working');
    expect(events.at(-1).title).toBe('⠋ Working');
  }
});

test('a spinner that goes on after a blinking title is recorded at once', () => {
  spin(BRAILLE, 100, 30_000);
  spin(['[!]', '[.]'], 500, 10_000, () => 'Action required');
  setTitle('⠹ Working');
  expect(events.at(-1).title).toBe('⠹ Working');
});

test.each([
  ['stays', () => vi.advanceTimersByTime(2000)],
  ['is showing when someone types', () => recorder.record({ type: 'input', kind: 'key', writer: 'person' })],
  ['is showing at the exit', () => recorder.record({ type: 'exit', run: 1, code: 0 })],
])('a title that looked like a frame is recorded if it %s', (_name, act) => {
  spin(['Busy', 'Ready'], 500, 10_000);
  events.length = 0;
  act();
  vi.runAllTimers();
  expect(events[0].title).toBe('Ready Working');
  expect(events.filter(({ type }) => type === 'title')).toHaveLength(1);
});

test('a frame is recorded after a hook, and when the server asks for one', () => {
  spin(BRAILLE, 100, 10_000);
  events.length = 0;
  recorder.record({ type: 'hook', payload: '{}' });
  spin(BRAILLE, 100, 1000);
  recorder.recordFrame();
  expect(events).toMatchObject([{ type: 'hook' }, { title: '⠋ Working' }, { title: '⠏ Working' }]);
});

test('the frames of a blinking title do not fail a guard, but a new title does', () => {
  spin(['[!]', '[.]'], 500, 10_000);
  const guard = events.length;
  spin(['[!]', '[.]'], 500, 10_000);
  expect(recorder.hasChangedSince(guard)).toBe(false);
  setTitle('Ready');
  expect(recorder.hasChangedSince(guard)).toBe(true);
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
