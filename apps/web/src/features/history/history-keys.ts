type Key = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'shiftKey'>;

const SCROLLING = /^(?:Arrow\w+|PageUp|PageDown|Tab|F\d+|Shift|Control|Alt|AltGraph|Meta|CapsLock|ContextMenu)$/;

/** What a key does while history is shown. Typing goes back to the live terminal, and reaches the program. */
export function historyKey({ key, ctrlKey, metaKey, shiftKey }: Key, hasSelection: boolean) {
  const letter = ctrlKey || metaKey ? key.toLowerCase() : '';
  if (letter === 'f') return 'find';
  if (letter === 'c' && ctrlKey && shiftKey) return 'copy';
  if (key === 'Home') return 'first';
  if (key === 'End' || key === 'Escape') return 'live';
  const isCopy = letter === 'insert' || (letter === 'c' && hasSelection);
  return isCopy || SCROLLING.test(key) || (metaKey && letter !== 'v') ? 'browser' : 'program';
}
