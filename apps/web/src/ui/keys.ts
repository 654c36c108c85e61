// Matches and displays keyboard shortcuts, which are written like `Shift+ArrowUp`, `Mod+K` or `Act+P`. `Mod` is ⌘ on a
// Mac and Ctrl elsewhere. `Act` is Ctrl on a Mac and Alt elsewhere: the modifier that browsers use least, and that
// types no character.

type KeyPress = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'altKey' | 'shiftKey' | 'metaKey'>;

export const IS_MAC = /Mac|iPhone|iPad/.test(globalThis.navigator?.userAgent ?? '');

function parseShortcut(keys: string, isMac: boolean): string[] {
  const real: Record<string, string> = isMac ? { Mod: 'Meta', Act: 'Ctrl' } : { Mod: 'Ctrl', Act: 'Alt' };
  return keys.split('+').map((part) => real[part] ?? part);
}

export const isChord = (keys: string) => /^(Mod|Act|Ctrl|Alt)\+/.test(keys);

export function matchesShortcut(keys: string, event: KeyPress, isMac = IS_MAC): boolean {
  const parts = parseShortcut(keys, isMac);
  const wanted = parts.at(-1);
  const held = { Ctrl: event.ctrlKey, Alt: event.altKey, Meta: event.metaKey, Shift: event.shiftKey && wanted !== '?' };
  if (Object.entries(held).some(([name, isHeld]) => isHeld !== parts.includes(name))) return false;
  if (wanted === event.code && !/^Key/.test(event.code)) return true;
  // Digits are matched by the key's physical position. So are letters, on a layout that has no Latin letters.
  if (event.code === `Digit${wanted}` || (event.code === `Key${wanted}` && !/^[ -~]$/.test(event.key))) return true;
  return event.key.toUpperCase() === wanted?.toUpperCase();
}

// biome-ignore format: a table
const KEY_LABELS: Record<string, string> = {
  ArrowUp: '↑', ArrowDown: '↓', ArrowLeft: '←', ArrowRight: '→', Escape: 'Esc', Backquote: '`', Meta: '⌘',
};

export const keyLabels = (keys: string) => parseShortcut(keys, IS_MAC).map((part) => KEY_LABELS[part] ?? part);
