import type { Dialog } from '@roam/protocol/schemas';
import { expect, test } from 'vitest';
import { labelsOf, readMenu } from '../adapter-api/menu.ts';
import { resolveProfile } from '../profiles.ts';
import { dialogAlone } from './dialog-alone.ts';

const MENU = ['› 1. Yes', '  2. No'];
const TURN = { isUnderWay: true, tool: 'Bash: make' };

function isolate(profile: string, lines: string[], { words, kind = 'permission', turn = TURN }: Options = {}) {
  const menu = readMenu(lines);
  const dialog: Dialog = { id: '1', kind, text: menu?.text ?? lines.join('\n'), options: labelsOf(menu) };
  return dialogAlone({ state: 'needs-input', reason: '', dialog, menu, words }, resolveProfile(profile), {
    ...turn,
    message: words,
  });
}

interface Options {
  words?: string;
  kind?: Dialog['kind'];
  turn?: Parameters<typeof dialogAlone>[2];
}

test("the text begins at the profile's first line, or at the words that the agent reported", () => {
  const request = ['Would you like to run the following command?', '$ make'];
  expect(isolate('codex', ['› secret', ...request, ...MENU])?.text).toBe(request.join('\n'));
  expect(isolate('own', ['secret', 'May I?', 'make', ...MENU], { words: 'May I?' })?.text).toBe('May I?\nmake');
});

test('a dialog whose start is unknown has only its last line, and the tool call from the hook', () => {
  expect(isolate('codex', ['secret', 'Go on?', ...MENU])).toMatchObject({
    text: 'Go on?',
    tool: 'Bash: make',
    options: ['Yes', 'No'],
  });
});

test('a list in an earlier reply is not given as options', () => {
  expect(isolate('own', ['secret', '1. secret', '2. secret', 'Go on? [y/n]'], { words: 'Go on?' })).toEqual({
    ...{ id: '1', kind: 'permission', options: [] },
    ...{ text: 'Go on?', tool: 'Bash: make' },
  });
});

test("set-up screens, the agent's own panels and undrawn dialogs are not shown", () => {
  expect(isolate('claude', ['secret', ...MENU], { kind: 'setup' })).toBeNull();
  expect(isolate('claude', ['secret', ...MENU], { turn: { isUnderWay: false } })).toBeNull();
  expect(isolate('claude', ['secret'], { kind: 'question' })).toBeNull();
});
