import { escapeHiddenCharacters } from '@roam/protocol/session-text';
import { expect, test } from 'vitest';
import { describeReply, parseReply, suggestionFor } from './reply.ts';

const permission = { id: 'p', kind: 'permission', options: ['Yes', 'No'] };
const question = { id: 'q', kind: 'question', options: ['Apple', 'Pear (Recommended)'] };
const checklist = { ...question, ticked: [] };
const parse = (text, prompt = null, begunAt = prompt) => parseReply(text, { agent: 'claude', prompt }, begunAt);

test.each([
  ['Y', permission, 'approve'],
  [' no ', permission, 'deny'],
  ['2', permission, { option: 2 }],
  ['2', question, { option: 2 }],
  ['3', question, { text: '3' }],
  ['yes', question, { text: 'yes' }],
  ['1, 2', checklist, { options: [1, 2] }],
  ['None', checklist, { options: [] }],
  ['none', question, { text: 'none' }],
])('%j answers the dialog', (text, dialog, choice) => {
  expect(parse(text, dialog)).toEqual({ type: 'answer', dialog, choice });
});

test("under roam's notice that a message has gone astray, text is a new message", () => {
  const notice = { id: 'n', kind: 'setup', options: [], needsKeys: true, takesMessage: true };
  expect(parse('Two\nlines', notice)).toEqual({ type: 'message', text: 'Two\nlines', command: false });
});

test('anything else is a message, a command or a shell line', () => {
  expect(parse('yes, but later', permission)).toEqual({ type: 'message', text: 'yes, but later', command: false });
  expect(parse('/compact', question)).toEqual({ type: 'message', text: '/compact', command: true });
  expect(parse('!ls -l', permission)).toEqual({ type: 'shell', line: 'ls -l' });
  expect(parse(' !important')).toMatchObject({ type: 'message', text: '!important' });
  expect(parse('y')).toMatchObject({ type: 'message' });
  expect(parse('!')).toEqual({ type: 'empty' });
});

test('an answer applies only to the dialog that was open when typing began', () => {
  for (const text of ['y', 'no', '1']) expect(parse(text, permission, null)).toEqual({ type: 'stale' });
  expect(parse('y', { ...permission, id: 'next' }, permission)).toMatchObject({ dialog: permission });
  expect(parse('Do this next', question, null)).toMatchObject({ type: 'message' });
});

const failing = { status: 'failing', source: 'branch', number: 7, checks: 'failing' };

test.each([
  [{ prompt: permission, suggestion: 'yes' }, undefined],
  [{ prompt: question }, '2'],
  [{ prompt: checklist }, undefined],
  [{ suggestion: 'Run the tests' }, 'Run the tests'],
  [{ suggestion: '!rm -r build' }, undefined],
  [{ state: 'working', suggestion: 'Run the tests' }, undefined],
  [{ state: 'failed' }, 'Try again'],
  [{ summary: 'Interrupted' }, 'Continue'],
  [{ pullRequests: [failing] }, 'Fix the failing checks of #7'],
  [{ pullRequests: [{ ...failing, conflicts: true }] }, 'Resolve the conflicts of #7'],
  [{ lastReply: 'Done. Shall I add a test?' }, 'Yes, go ahead'],
  [{ lastReply: 'Which one is it?' }, undefined],
])('with %j it suggests %j', ({ lastReply, ...more }, suggestion) => {
  expect(suggestionFor({ agent: 'claude', state: 'completed', pullRequests: [], ...more }, lastReply)).toBe(suggestion);
});

test('control characters in a permission request are shown, so that they cannot hide text', () => {
  expect(escapeHiddenCharacters('ls\rrm \u202eé\x1b[8m\n\tx')).toBe('ls<U+000D>rm <U+202E>é<U+001B>[8m\n\tx');
});

test('a guest is not told that a message resumes a stopped agent, which only the owner can do', () => {
  const describe = (isGuest) =>
    describeReply({ type: 'message', text: 'Go on' }, { agent: 'claude', process: 'exited' }, isGuest);
  expect([describe(false), describe(true)]).toEqual([
    'resumes it with this',
    'queues this until the owner starts the agent again',
  ]);
});
