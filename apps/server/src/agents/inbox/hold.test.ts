import { resolveProfile } from '@roam/agents/profiles';
import { expect, test } from 'vitest';
import { holdOn } from './hold.ts';

const profile = resolveProfile('gemini');
const box = { draft: '' };

test.each([
  ['an empty box', { state: 'idle', box }, true, undefined, undefined],
  ['a box that is drawn before pastes are understood', { state: 'idle', box }, false, 'starting', 'starting'],
  ['a start', { state: 'running' }, true, 'starting', 'starting'],
  ['a dialog', { state: 'needs-input', dialog: {} }, true, 'dialog', 'dialog'],
  ['a turn', { state: 'working', box }, true, 'turn', 'turn'],
  ['a draft', { state: 'completed', box: { draft: 'half' } }, true, 'draft', undefined],
  ['a status with no box', { state: 'idle' }, true, 'no-input-box', undefined],
])('what holds a message, and a released one, at %s', (_, verdict, bracketedPaste, ...reasons) => {
  const situation = { record: {}, view: { agent: profile, profile, verdict, screen: { bracketedPaste } } };
  expect([false, true].map((isReleased) => holdOn({ isForAgent: true, isReleased }, situation)?.reason)).toEqual(
    reasons,
  );
});

test('a command waits until Gemini CLI has drawn more than its box', () => {
  const reasonAt = (...lines) => {
    const view = { agent: profile, profile, verdict: { state: 'idle', box }, screen: { bracketedPaste: true, lines } };
    return holdOn({ isForAgent: true, isCommand: true }, { record: {}, view })?.reason;
  };
  expect(reasonAt('', '  ? for shortcuts')).toBe('no-input-box');
  expect(reasonAt('Gemini CLI', '  ? for shortcuts')).toBeUndefined();
});
