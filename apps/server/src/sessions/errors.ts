import { RoamError } from '@roam/protocol/errors';

export function sessionEndedError(name: string): RoamError {
  return new RoamError('session-ended', `The session "${name}" has ended.`, '`roam respawn` starts it again.');
}

export function sessionRemovedError(name: string): RoamError {
  return new RoamError('unknown-session', `The session "${name}" was removed.`, '`roam ls` lists the others.');
}

export function sessionAliveError(name: string, remedy: string): RoamError {
  return new RoamError('session-alive', `The session "${name}" is still running.`, remedy);
}

export function holderUnreachableError(name: string): RoamError {
  return new RoamError(
    'refused',
    `"${name}" is running, but its holder's socket was deleted, so nothing can be typed into it.`,
    '`roam logs` shows its output, and `roam respawn --force` starts it again.',
  );
}

export function serverStoppingError(): RoamError {
  return new RoamError('stopping', 'The server is stopping, and did nothing.', 'Try again.');
}
