import { isPhone } from '../../ui/phone.ts';

/**
 * Focuses the page's terminal, if there is one. It waits two frames, so that a closing menu or dialog releases the
 * focus first.
 */
export function focusTerminal(): void {
  if (isPhone()) return;
  const focus = () => document.querySelector<HTMLElement>('.terminal-frame textarea')?.focus();
  requestAnimationFrame(() => requestAnimationFrame(focus));
}

/**
 * Moves the focus from the terminal to the toolbar. A shortcut is needed for this, because the terminal captures Tab.
 */
export function leaveTerminal(): void {
  document.querySelector<HTMLElement>('main .bar-buttons button')?.focus();
}
