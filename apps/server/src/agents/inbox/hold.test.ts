import { resolveProfile } from '@roam/agents/profiles';
import { expect, test } from 'vitest';
import { findHold } from './hold.ts';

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
])('what holds a message, and a released one, at %s', (_, detected, bracketedPaste, ...reasons) => {
  const facts = { record: {}, observation: { agent: profile, profile, detected, screen: { bracketedPaste } } };
  expect([false, true].map((isReleased) => findHold({ isForAgent: true, isReleased }, facts)?.reason)).toEqual(reasons);
});

test('a command waits until Gemini CLI has drawn more than its box', () => {
  const reasonAt = (...lines) => {
    const observation = {
      agent: profile,
      profile,
      detected: { state: 'idle', box },
      screen: { bracketedPaste: true, lines },
    };
    return findHold({ isForAgent: true, isCommand: true }, { record: {}, observation })?.reason;
  };
  expect(reasonAt('', '  ? for shortcuts')).toBe('no-input-box');
  expect(reasonAt('Gemini CLI', '  ? for shortcuts')).toBeUndefined();
});
