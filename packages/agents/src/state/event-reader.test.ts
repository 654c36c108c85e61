import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allProfiles } from '../profiles.ts';
import { MAX_PAST_PROMPTS } from '../signals/agent-past.ts';
import { EventReader } from './event-reader.ts';

const profiles = allProfiles({});
const claude = profiles.find(({ name }) => name === 'claude');
const newReader = (profile) => new EventReader(profile, () => profiles);

const START = { type: 'start', run: 1, pid: 1 };
const status = (report: string) => ({ type: 'status', report });
const hook = (name: string, fields = {}) => ({
  type: 'hook',
  payload: JSON.stringify({ roam_source: 'claude', hook_event_name: name, session_id: 'one', ...fields }),
});
const numbered = (events, first = 1) =>
  events.map((event, index) => ({ ...event, number: first + index, offset: 0, time: 1000 * (first + index) }));
const takeAll = (reader: EventReader, events) => events.flatMap((event) => reader.take(event) ?? []);

function restored(reader: EventReader, version = '1'): EventReader {
  const next = newReader(reader.dispatched);
  next.restore(JSON.parse(JSON.stringify(reader.save('1'))), version);
  return next;
}

const anyEvent = fc.constantFrom(
  ...['working', 'blocked', 'done', 'idle', 'error', 'clear'].map((state) => status(`state=${state}:app=claude-code`)),
  ...['state=working:id=a', 'state=clear:id=a'].map(status),
  ...['✳ Claude Code', '⠂ Claude Code', 'bash'].map((title) => ({ type: 'title', title })),
  ...['paste:m', 'enter:m'].map((note) => ({ type: 'input', kind: 'key', writer: 'inbox', guarded: true, note })),
  { type: 'input', kind: 'key', writer: 'person' },
  hook('SessionStart'),
  hook('SessionStart', { session_id: 'two', source: 'resume' }),
  hook('UserPromptSubmit', { prompt: 'Go', transcript_path: '/t' }),
  hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'make' } }),
  hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'make' } }),
  hook('Stop', { last_assistant_message: 'Done' }),
  { type: 'exit', run: 1, code: 1 },
  { ...START, run: 2 },
);

test.each(['1', '2'])(
  'a reader that version %s restores at any point ends up like one that read everything',
  (version) => {
    const logs = fc.array(anyEvent, { maxLength: 60, size: 'max' });
    fc.assert(
      fc.property(logs, fc.nat(60), fc.constantFrom(claude, undefined), (data, cut, profile) => {
        const events = numbered([START, ...data]);
        const [whole, first] = [newReader(profile), newReader(profile)];
        const turns = takeAll(whole, events);
        takeAll(first, events.slice(0, cut));
        const second = restored(first, version);
        expect(second.lastEvent).toBe(version === '1' ? first.lastEvent : 0);
        takeAll(second, events);
        expect(second.evidence).toEqual(whole.evidence);
        expect(second.save('1')).toEqual(whole.save('1'));
        for (const { outcome, endedAt } of turns) expect(endedAt === undefined).toBe(outcome === undefined);
      }),
      { seed: 1, numRuns: 300 },
    );
  },
);

test('each turn is returned once, and has its outcome and its end later', () => {
  const states = ['idle', 'working', 'working', 'done', 'working', 'error', 'working'];
  const events = numbered([START, ...states.map((state) => status(`state=${state}`)), { ...START, run: 2 }]);
  expect(takeAll(newReader(claude), [...events, ...events])).toMatchObject([
    { event: 3, outcome: 'completed', endedAt: 5000 },
    { event: 6, outcome: 'failed', endedAt: 7000 },
    { event: 8, outcome: 'interrupted', endedAt: 8000 },
  ]);
});

test('what agents did is remembered after an upgrade, though its events have been dropped', () => {
  const first = newReader(claude);
  const resume = hook('SessionStart', { source: 'resume' });
  const events = numbered([
    START,
    resume,
    hook('UserPromptSubmit', { prompt: 'Secret' }),
    status('state=done'),
    status('state=idle'),
  ]);
  takeAll(first, events.slice(0, 4));
  const second = restored(first, '2');
  second.take(events[0]);
  expect(second.save('2')).toBeUndefined();
  second.take(events[4]);
  expect(second.past).toMatchObject({ resumedOtherConversation: true, firstTurnAt: 3000, hasGap: false });
  expect(second.past.prompts).toMatchObject([{ text: 'Secret' }]);
});

test.each([undefined, null, {}, { lastEvent: 9, past: {} }])(
  'without a summary (%j), dropped events leave a gap',
  (saved) => {
    const reader = newReader(claude);
    reader.restore(saved, '1');
    takeAll(reader, [...numbered([START]), ...numbered([status('state=idle')], 10)]);
    const { past } = restored(reader);
    expect([past.hasGap, past.knowsFirstPromptsUntil(5000)]).toEqual([true, false]);
  },
);

test('only the first prompts are remembered, and a later gap does not put them in doubt', () => {
  const reader = newReader(claude);
  const prompts = Array.from({ length: MAX_PAST_PROMPTS + 5 }, (_, index) =>
    hook('UserPromptSubmit', { prompt: `${index}` }),
  );
  takeAll(reader, [...numbered([START, ...prompts]), ...numbered([status('state=idle')], 5000)]);
  const { past } = restored(reader);
  expect([past.prompts.length, past.prompts[0].text]).toEqual([MAX_PAST_PROMPTS, '0']);
  expect([past.hasGap, past.knowsFirstPromptsUntil(Number.POSITIVE_INFINITY)]).toEqual([true, true]);
});
