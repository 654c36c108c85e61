import type { Entry } from '@roam/protocol/conversation';
import { expect, test } from 'vitest';
import { entriesSince } from './entries-since.ts';

const LINK_TIME = 100;

/** Returns the lines that a guest may see. Each line is "TIME TEXT", and a text that starts with ">" is a prompt. */
function visibleLines(lines: string[], reported: [time: number, text: string][]): string[] {
  const entries = lines.map((line, index): Entry => {
    const [, time, mark, text = ''] = /^(\d+) (> )?(.*)$/.exec(line) ?? [];
    const fields = { id: `${index}`, time: new Date(Number(time)).toISOString(), text };
    return mark ? { type: 'prompt', ...fields, sender: null } : { type: 'reply', ...fields };
  });
  const prompts = reported.map(([time, text]) => ({ time, text }));
  return entriesSince(entries, LINK_TIME, prompts).map((entry) => lines[Number(entry.id)] ?? '');
}

test('the rest of a turn that was under way is shown', () => {
  expect(visibleLines(['10 > secret', '20 early', '110 late'], [[10, 'secret']])).toEqual(['110 late']);
  expect(visibleLines(['20 early', '110 late'], [])).toEqual(['110 late']);
});

test('an old turn that was saved again with a new time is hidden, even if a new prompt has the same text', () => {
  const copy = ['200 cut off', '200 > go on', '200 secret'];
  const reported: [number, string][] = [
    [10, 'go on'],
    [300, 'go on'],
  ];
  expect(visibleLines([...copy, '300 > go on', '310 new'], reported)).toEqual(['300 > go on', '310 new']);
  expect(visibleLines(copy, reported.slice(0, 1))).toEqual([]);
});

test('a summary between two later turns is not shown', () => {
  const lines = ['110 > one', '120 a', '200 > summary of the secret', '200 understood', '300 > two', '310 b'];
  const reported: [number, string][] = [
    [110, 'one'],
    [300, 'two'],
  ];
  expect(visibleLines(lines, reported)).toEqual(['110 > one', '120 a', '300 > two', '310 b']);
});

test('a prompt matches although its hook reported more text and different white space', () => {
  expect(visibleLines(['110 > read  @a.txt'], [[110, 'read @a.txt\n--- a.txt ---']])).toHaveLength(1);
});
