// `roam attach`: connects the user's terminal to a session.

import { IdleDetector } from '@roam/client/idle-detector';
import type { Session } from '@roam/protocol/schemas';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import { Display, loadCroppedView, loadOverlayParts } from './display.ts';
import { loadOtherSessions, Navigation } from './navigation.ts';
import { Notices } from './notices.ts';
import { type PrintedOffsets, Scrollback } from './scrollback.ts';
import { readShortcuts } from './shortcuts.ts';
import { UserTerminal } from './user-terminal.ts';

/** Loads the code that an attach may need later. It is for other commands, whose files an upgrade would take away. */
export const loadWholeAttach = () =>
  Promise.all([loadOverlayParts(), loadCroppedView(), loadOtherSessions().then(({ loadSwitcher }) => loadSwitcher())]);

export interface AttachOptions {
  readOnly?: boolean;
  recap?: boolean;
  /** How many lines from above the screen go into the user's scrollback. */
  history?: number | 'all';
  /**
   * Set by the dashboard, which attaches again and again in one terminal. It says what its earlier attaches printed, and
   * this attach sends it back with its own added. The screen is then left blank, so that the next attach has nothing to scroll away.
   */
  printed?: PrintedOffsets;
}

/**
 * Takes over the terminal and shows the session that `getSession` returns, or the switcher if that returns none. Exits
 * the process when the user detaches or the session ends.
 */
export async function attach(
  server: Server,
  getSession: (terminal: UserTerminal) => Promise<Session | undefined>,
  { readOnly, recap = false, history, printed }: AttachOptions = {},
): Promise<never> {
  const shortcuts = readShortcuts(server.home);
  const terminal = new UserTerminal();
  const display = new Display(terminal);
  const navigation = new Navigation({
    server,
    terminal,
    display,
    shortcuts,
    readOnly,
    notices: new Notices(display),
    scrollback: new Scrollback(server, history, printed),
    idleDetector: new IdleDetector(),
  });
  let exitMessage: string;
  try {
    exitMessage = await navigation.run(await getSession(terminal), recap);
  } finally {
    await display.finish(printed !== undefined);
    // Wait for the terminal's replies to roam's queries. A reply that came later would be typed into the user's shell.
    await terminal.ready;
    await terminal.drawAcks.drain();
    terminal.restore(printed === undefined);
  }
  if (printed) await new Promise((resolve) => process.send?.({ printed }, resolve) ?? resolve(undefined));
  else process.stdout.write(`[roam: ${escapeControls(exitMessage)}]\n`);
  process.exit(0);
}
