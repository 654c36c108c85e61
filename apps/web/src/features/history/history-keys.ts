type Key = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

const SCROLLING = /^(?:Arrow\w+|PageUp|PageDown|Tab|F\d+|Shift|Control|Alt|AltGraph|Meta|CapsLock|ContextMenu)$/;

/**
 * Decides what a key does in the history view. Ordinary typing returns to the live terminal and goes to the program.
 */
export function historyKeyAction({ key, ctrlKey, metaKey, shiftKey }: Key, hasSelection: boolean) {
  const letter = ctrlKey || metaKey ? key.toLowerCase() : '';
  if (letter === 'f') return 'find';
  if (letter === 'c' && ctrlKey && shiftKey) return 'copy';
  if (key === 'Home') return 'first';
  if (key === 'End' || key === 'Escape') return 'live';
  const isCopy = letter === 'insert' || (letter === 'c' && hasSelection);
  return isCopy || SCROLLING.test(key) || (metaKey && letter !== 'v') ? 'browser' : 'program';
}
