import { shortcutLetter } from '../xterm/shortcut-letter.ts';

export interface KeyContext {
  isMac: boolean;
  hasSelection: boolean;
  /** True on the alternate screen, where programs such as vim use Ctrl+V as a command. */
  isFullScreen: boolean;
  usesKittyKeyboard: boolean;
  hasEnded: boolean;
}

type Key = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'shiftKey' | 'altKey' | 'metaKey'>;

/** Returns what the app does with a key. Returns undefined if xterm should send the key to the program as usual. */
export function terminalKeyAction(
  { key, code, ctrlKey, shiftKey, altKey, metaKey }: Key,
  context: KeyContext,
): 'copy' | 'browser' | 'newline' | 'leave' | 'find' | undefined {
  const letter = shortcutLetter(key, code);
  if (letter === 'f' && (context.isMac ? metaKey && !ctrlKey : ctrlKey && shiftKey)) return 'find';
  if (metaKey && context.isMac) return 'browser';
  if (altKey || metaKey) return undefined;
  if (key === '\\' && ctrlKey) return 'leave';
  if (code === 'Backquote' && ctrlKey && !shiftKey) return 'browser';
  if (key === 'Tab' && context.hasEnded) return 'browser';
  if (key === 'Enter' && shiftKey && !ctrlKey) return context.usesKittyKeyboard ? undefined : 'newline';
  if (key === 'Insert' && shiftKey) return 'browser';
  if (!ctrlKey || context.isMac) return undefined;
  if (letter === 'c' && (shiftKey || context.hasSelection)) return 'copy';
  return letter === 'v' && (shiftKey || !context.isFullScreen) ? 'browser' : undefined;
}
