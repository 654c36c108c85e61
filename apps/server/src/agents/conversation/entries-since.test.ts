import type { Entry } from '@roam/protocol/conversation';
import { expect, test } from 'vitest';
import { entriesSince } from './entries-since.ts';

const LINK = 100;

/** Each line is "TIME TEXT", and a text that starts with ">" is a prompt. */
function shown(lines: string[], reported: [time: number, text: string][]): string[] {
  const entries = lines.map((line, index): Entry => {
    const [, time, mark, text = ''] = /^(\d+) (> )?(.*)$/.exec(line) ?? [];
    const said = { id: `${index}`, time: new Date(Number(time)).toISOString(), text };
    return mark ? { type: 'prompt', ...said, sender: null } : { type: 'reply', ...said };
  });
  const prompts = reported.map(([time, text]) => ({ time, text }));
  return entriesSince(entries, LINK, prompts).map((entry) => lines[Number(entry.id)] ?? '');
}

test('the rest of a turn that was under way is shown', () => {
  expect(shown(['10 > secret', '20 early', '110 late'], [[10, 'secret']])).toEqual(['110 late']);
  expect(shown(['20 early', '110 late'], [])).toEqual(['110 late']);
});

test('a copy under a new time is not shown, though its prompt has the words of a new one', () => {
  const copy = ['200 cut off', '200 > go on', '200 secret'];
  const reported: [number, string][] = [
    [10, 'go on'],
    [300, 'go on'],
  ];
  expect(shown([...copy, '300 > go on', '310 new'], reported)).toEqual(['300 > go on', '310 new']);
  expect(shown(copy, reported.slice(0, 1))).toEqual([]);
});

test('a summary between two later turns is not shown', () => {
  const lines = ['110 > one', '120 a', '200 > summary of the secret', '200 understood', '300 > two', '310 b'];
  const reported: [number, string][] = [
    [110, 'one'],
    [300, 'two'],
  ];
  expect(shown(lines, reported)).toEqual(['110 > one', '120 a', '300 > two', '310 b']);
});

test('a hook may report more than the transcript has, with other white space', () => {
  expect(shown(['110 > read  @a.txt'], [[110, 'read @a.txt\n--- a.txt ---']])).toHaveLength(1);
});
