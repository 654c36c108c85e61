import { shortcutLetter } from '../xterm/shortcut-letter.ts';

type Key = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

const SCROLLING = /^(?:Arrow\w+|PageUp|PageDown|Tab|F\d+|Shift|Control|Alt|AltGraph|Meta|CapsLock|ContextMenu)$/;

/**
 * Decides what a key does in the history view. Ordinary typing returns to the live terminal and goes to the program.
 */
export function historyKeyAction({ key, code, ctrlKey, metaKey, shiftKey }: Key, hasSelection: boolean) {
  const letter = ctrlKey || metaKey ? shortcutLetter(key, code) : '';
  if (letter === 'f') return 'find';
  if (letter === 'a') return 'select-all';
  if (letter === 'insert' || (letter === 'c' && (hasSelection || shiftKey))) return 'copy';
  if (key === 'Home') return shiftKey ? 'select-to-first' : 'first';
  if (key === 'End') return shiftKey ? 'select-to-last' : 'live';
  if (key === 'Escape') return 'live';
  return SCROLLING.test(key) || (metaKey && letter !== 'v') ? 'browser' : 'program';
}
