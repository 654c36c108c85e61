import { toBytes } from '@roam/protocol/frames';
import type { InputKind } from '@roam/protocol/terminal';
import { usesKittyKeyboard } from '@roam/terminal/align';
import type { Terminal } from '@xterm/xterm';
import { copyText } from '../../ui/clipboard.ts';
import { IS_MAC } from '../../ui/keys.ts';
import { leaveTerminal } from '../xterm/focus.ts';
import { terminalKeyAction } from './shortcuts.ts';

/** Alt+Enter, which agents treat as a new line within a prompt. */
const NEWLINE = '\x1b\r';

function inputKind(data: string, isPasting: boolean): InputKind {
  if (data === '\x1b[I' || data === '\x1b[O') return 'focus';
  if (data.startsWith('\x1b[<')) return 'mouse';
  return isPasting ? 'paste' : 'key';
}

/**
 * Calls `onInput` for each key, paste, mouse event and focus change in the terminal, and handles the app's shortcuts.
 */
export function listenForInput(
  terminal: Terminal,
  { hasEnded, onFind }: { hasEnded(): boolean; onFind(): void },
  onInput: (kind: InputKind, bytes: Uint8Array) => void,
): void {
  let isPasting = false;
  const notePaste = () => {
    isPasting = true;
    setTimeout(() => {
      isPasting = false;
    });
  };
  terminal.element?.addEventListener('paste', notePaste, true);

  terminal.onData((data) => {
    const kind = inputKind(data, isPasting);
    isPasting = false;
    onInput(kind, toBytes(data));
  });
  // xterm uses `onBinary` only for the oldest mouse encoding, which is not UTF-8.
  terminal.onBinary((data) =>
    onInput(
      'mouse',
      Uint8Array.from(data, (byte) => byte.charCodeAt(0)),
    ),
  );

  let hasJustCopied = false;
  terminal.attachCustomKeyEventHandler((event) => {
    // Ctrl+C repeats if it is held a little too long, and by then the selection is gone.
    if (hasJustCopied && event.repeat) return false;
    const shortcut = terminalKeyAction(event, {
      isMac: IS_MAC,
      hasEnded: hasEnded(),
      hasSelection: terminal.hasSelection(),
      isFullScreen: terminal.buffer.active.type === 'alternate',
      usesKittyKeyboard: usesKittyKeyboard(terminal),
    });
    hasJustCopied = shortcut === 'copy';
    if (!shortcut) return true;
    if (shortcut === 'browser' || event.type !== 'keydown') return false;

    event.preventDefault();
    if (shortcut === 'find') onFind();
    if (shortcut === 'leave') leaveTerminal();
    if (shortcut === 'newline') terminal.input(NEWLINE);
    if (shortcut === 'copy' && terminal.hasSelection()) {
      copyText(terminal.getSelection());
      // Clear the selection, so that the next Ctrl+C interrupts the program instead of copying again.
      terminal.clearSelection();
    }
    return false;
  });
}
