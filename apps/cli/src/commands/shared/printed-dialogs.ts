import { findHome } from '@roam/home/home';
import type { Session } from '@roam/protocol/schemas';
import { agentToken } from '../../server/identity.ts';
import { rememberShownDialogs } from '../../storage/shown-dialogs.ts';

/**
 * Every command that prints sessions calls this with those sessions. Their dialogs count as read only if a person can
 * see the output. Otherwise a status bar or an agent that runs `roam ls` would let `roam answer` approve an unread dialog.
 */
export function notePrintedDialogs(
  sessions: Pick<Session, 'id' | 'prompt'>[],
  output: NodeJS.WriteStream = process.stdout,
): void {
  if (output.isTTY && agentToken(findHome()) === undefined) rememberShownDialogs(sessions);
}
