import { isPhone } from '../../ui/phone.ts';

/** Gives the keyboard back to the page's terminal, if it has one, once a closing menu or dialog has let go of it. */
export function focusTerminal(): void {
  if (isPhone()) return;
  const focus = () => document.querySelector<HTMLElement>('.terminal-frame textarea')?.focus();
  requestAnimationFrame(() => requestAnimationFrame(focus));
}

/** The terminal takes every key, Tab too, so one key has to lead out of it. */
export function leaveTerminal(): void {
  document.querySelector<HTMLElement>('main .bar-buttons button')?.focus();
}
