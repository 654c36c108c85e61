import { expect, test } from 'vitest';
import { applyEditKey } from '../terminal/edit-keys.ts';
import { keyLabel } from '../terminal/keys.ts';
import { listCommands } from './commands.ts';
import { HELP_SECTIONS } from './views/help-text.ts';

const keys = listCommands({ list: { session: { name: 'work' } }, hasMachines: true })
  .map(({ key }) => key)
  .filter((key) => key !== '?');

test('no two commands have the same key', () => {
  expect([...new Set(keys)]).toEqual(keys);
});

test.each(keys)('%s is in the help, and is not an editing key', (key) => {
  const listed = Object.values(HELP_SECTIONS).flatMap((entries) => entries.flatMap(([names]) => names.split(', ')));
  expect(listed).toContain(keyLabel(key));
  expect(applyEditKey({ text: 'text', cursor: 2 }, { name: key, text: '' })).toBeUndefined();
});
