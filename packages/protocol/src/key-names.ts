// Converts key names, spelled as in tmux (Enter, C-c, M-b, S-Up), to the bytes that a terminal sends. Any other word is
// treated as literal text.

const PLAIN_KEYS = new Map([
  ['Enter', '\r'],
  ['Tab', '\t'],
  ['BTab', '\x1b[Z'],
  ['Escape', '\x1b'],
  ['Esc', '\x1b'],
  ['Space', ' '],
  ['BSpace', '\x7f'],
  ['Backspace', '\x7f'],
]);
const CURSOR_KEYS = new Map(Object.entries({ Up: 'A', Down: 'B', Right: 'C', Left: 'D', Home: 'H', End: 'F' }));
const F1_TO_F4 = new Map(Object.entries({ F1: 'P', F2: 'Q', F3: 'R', F4: 'S' }));
// biome-ignore format: editing keys, then function keys
const NUMBERED_KEYS = new Map(Object.entries({
  Insert: 2, IC: 2, Delete: 3, DC: 3, PageUp: 5, PgUp: 5, PPage: 5, PageDown: 6, PgDn: 6, NPage: 6,
  F5: 15, F6: 17, F7: 18, F8: 19, F9: 20, F10: 21, F11: 23, F12: 24,
}));

// biome-ignore format: as xterm sends them with Ctrl
const CONTROL_ALIASES = new Map(Object.entries({
  2: '@', 3: '[', 4: '\\', 5: ']', 6: '^', 7: '_', 8: '\x7f', '?': '\x7f', '/': '_', '-': '_',
}));

/** Whether this is a cursor key, whose bytes differ while the program has application cursor mode on. */
export const dependsOnCursorMode = (word: string) => CURSOR_KEYS.has(word);

export function encodeKey(word: string, applicationCursor: boolean): string {
  const [, prefixes = '', name = ''] = /^((?:[CMS]-)*)(.+)$/s.exec(word) ?? [];
  const [shift, alt, control] = ['S', 'M', 'C'].map((letter) => prefixes.includes(letter));
  const modifiers = 1 + Number(shift) + 2 * Number(alt) + 4 * Number(control);

  const letter = CURSOR_KEYS.get(name) ?? F1_TO_F4.get(name);
  if (letter && modifiers > 1) return `\x1b[1;${modifiers}${letter}`;
  if (letter) return `\x1b${applicationCursor || F1_TO_F4.has(name) ? 'O' : '['}${letter}`;
  const number = NUMBERED_KEYS.get(name);
  if (number) return `\x1b[${number}${modifiers > 1 ? `;${modifiers}` : ''}~`;

  let key = PLAIN_KEYS.get(name) ?? name;
  if (!PLAIN_KEYS.has(name) && [...name].length > 1) return word;
  if (shift && name === 'Tab') key = '\x1b[Z';
  else if (shift && name === 'Enter') key = '\x1b\r';
  else if (shift) key = key.toUpperCase();
  if (control) key = CONTROL_ALIASES.get(key) ?? key;
  if (control && /^[ @-_a-z]$/.test(key)) key = String.fromCharCode(key.charCodeAt(0) & 0x1f);
  return alt ? `\x1b${key}` : key;
}
