import { expect, test } from 'vitest';
import { matchesShortcut } from './keys.ts';

const pressed = (key, code, ...held) => ({
  ...{ key, code },
  ...Object.fromEntries(['ctrl', 'alt', 'shift', 'meta'].map((name) => [`${name}Key`, held.includes(name)])),
});

test.each([
  ['Act+P', pressed('p', 'KeyP', 'alt'), [true, false]],
  ['Act+P', pressed('p', 'KeyP', 'ctrl'), [false, true]],
  ['Mod+K', pressed('k', 'KeyK', 'meta'), [false, true]],
  ['?', pressed('?', 'Slash', 'shift'), [true, true]],
  ['ArrowUp', pressed('ArrowUp', 'ArrowUp', 'shift'), [false, false]],
  ['Act+Shift+1', pressed('!', 'Digit1', 'alt', 'shift'), [true, false]],
  // The next three cases are a Cyrillic layout, a Dvorak layout, and AltGr on Windows.
  ['Act+P', pressed('з', 'KeyP', 'alt'), [true, false]],
  ['Act+X', pressed('q', 'KeyX', 'alt'), [false, false]],
  ['Act+X', pressed('ź', 'KeyX', 'ctrl', 'alt'), [false, false]],
])('whether %s matches %j on [other systems, a Mac] is %j', (keys, event, expected) => {
  expect([false, true].map((isMac) => matchesShortcut(keys, event, isMac))).toEqual(expected);
});
