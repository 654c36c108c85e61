// Hands over what the hub itself knows of a session that has arrived: where it is listed, its links, and what was notified.

import { errorCode } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { KnownLink } from '@roam/protocol/move-steps';
import { type RevokeShareDeps, revokeShare } from '../../actions/revoke-share.ts';
import type { RemoteShares } from '../../hub/remote-shares.ts';
import type { Machines } from '../../machines/machines.ts';
import type { RemoteSessions } from '../../machines/remote-sessions.ts';
import type { MoveRecord } from '../../platform/database/records/move.ts';
import { ROAM_ITSELF } from '../../sessions/actor.ts';
import type { End } from './end.ts';

export interface SwitchOverDeps extends RevokeShareDeps {
  machines: Machines;
  remoteShares: RemoteShares;
  remoteSessions: RemoteSessions;
}

interface Arrived {
  record: MoveRecord;
  source: End;
  target: End;
}

/** The hub's own record of the links, since a source could put any link in its package. */
export function linksOf({ shares, remoteShares }: SwitchOverDeps, sessionId: string, source: End): KnownLink[] {
  const records = source.machine === LOCAL_MACHINE ? shares.recordsFor(sessionId) : remoteShares.forSession(sessionId);
  return records.map(({ id, role, secretHash, expiresAt, madeBy }) => ({ id, role, secretHash, expiresAt, madeBy }));
}

/** Makes the hub list the target's copy, even while the source is away and so still claims the session. */
export function listOnTarget({ machines, remoteSessions }: SwitchOverDeps, { record }: Arrived): void {
  const machine = machines.get((record.nowOn ?? record.to).id ?? '');
  if (record.step === 'arrived' && machine) remoteSessions.assign(record.sessionId, machine);
}

/** Call this before the source drops the session. `sentLinks` are the ids of the links that the target was given. */
export async function switchOver(deps: SwitchOverDeps, move: Arrived, sentLinks: string[]): Promise<void> {
  const { shares, remoteShares } = deps;
  const {
    record: { sessionId },
    source,
    target: { machine },
  } = move;
  if (machine !== LOCAL_MACHINE) await machine?.sync();
  if (source.machine === LOCAL_MACHINE) remoteShares.remember(shares.recordsFor(sessionId));
  listOnTarget(deps, move);

  // A link that was revoked while the agent was starting has been revoked only on the source.
  const inForce = linksOf(deps, sessionId, source);
  for (const id of new Set(sentLinks.filter((sent) => !inForce.some((link) => link.id === sent)))) {
    if (machine !== LOCAL_MACHINE)
      await machine?.call('DELETE /shares/:id', { params: { id } }).catch((error) => {
        if (errorCode(error) !== 'unknown-share') throw error;
      });
    else if (shares.idsFor(sessionId).includes(id)) revokeShare(deps, id, ROAM_ITSELF);
  }
}
