import { RoamError, type Wording } from '@roam/protocol/errors';

/** Nothing has been stopped yet. `reason` is a sentence of its own. */
export const cannotMoveError = (name: string, reason: string, remedy: Wording, details?: string[]) =>
  new RoamError('refused', `"${name}" cannot move. ${reason}`, remedy, details);

export const badPackageError = (problem: string) =>
  new RoamError(
    'move-failed',
    `The agent's package cannot be used: ${problem}.`,
    'Check that both machines run the same version of roam, and try again.',
  );

/** For a step of a move that its source or its target has given up by itself. */
export const forgottenMoveError = (end: 'source' | 'target') =>
  new RoamError('move-failed', `Its ${end} was restarted, or did not hear from the hub for too long.`, 'Try again.');
