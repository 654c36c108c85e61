import { RoamError, type Wording } from '@roam/protocol/errors';
import { quote } from 'shlex';

export function sessionEndedError(name: string): RoamError {
  return new RoamError('session-ended', `The session "${name}" has ended.`, {
    cli: '`roam respawn` starts it again.',
    web: 'Choose Respawn in its menu to start it again.',
  });
}

export function sessionRemovedError(name: string): RoamError {
  return new RoamError('unknown-session', `The session "${name}" was removed.`, {
    cli: '`roam ls` lists the others.',
    web: 'The dashboard lists the others.',
  });
}

export function sessionArchivedError(name: string): RoamError {
  return new RoamError('session-ended', `The session "${name}" is archived.`, {
    cli: `\`roam unarchive ${quote(name)}\` brings it back.`,
    web: 'Choose Unarchive to bring it back.',
  });
}

export function sessionUnarchivedError(name: string): RoamError {
  return new RoamError('not-ready', `The session "${name}" has just been unarchived.`, 'Try again.');
}

export function sessionMovingError(name: string, to: string): RoamError {
  return new RoamError('moving', `The session "${name}" is moving to ${to}.`, {
    cli: `Try again once it has arrived, or use \`roam move ${quote(name)} --cancel\`.`,
    web: 'Try again once it has arrived.',
  });
}

/** Clients take this for a lost connection, and so connect again. The hub then passes them to wherever the session is. */
export function reconnectAfterMoveError(): RoamError {
  return new RoamError('unreachable', 'The session is moving to another machine.', 'Try again in a moment.');
}

export function sessionAliveError(name: string, remedy: Wording): RoamError {
  return new RoamError('session-alive', `The session "${name}" is still running.`, remedy);
}

export function holderUnreachableError(name: string): RoamError {
  return new RoamError(
    'refused',
    `"${name}" is running, but its holder's socket was deleted, so nothing can be typed into it.`,
    {
      cli: '`roam logs` shows its output, and `roam respawn --force` starts it again.',
      web: 'Stop it, and then choose Respawn in its menu.',
    },
  );
}

export function serverStoppingError(): RoamError {
  return new RoamError('stopping', 'The server is stopping, and did nothing.', 'Try again.');
}
