// The few operations that work on a dispatch which still waits for a machine.

import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import type { HubDirectory } from '../hub-directory.ts';
import type { HubRequest } from '../hub-request.ts';
import type { Located } from '../locator.ts';
import type { Outbox } from '../outbox/outbox.ts';
import type { PendingDispatches } from './pending-dispatches.ts';

interface PendingRouteDeps {
  hubDirectory: HubDirectory;
  pendingDispatches: PendingDispatches;
  outbox: Outbox;
}

export const noMachineYetError = ({ name, summary }: Session) =>
  new RoamError('not-ready', `"${name}" has not started on any machine.`, `${summary}`);

export function answerForPending(
  { hubDirectory, pendingDispatches, outbox }: PendingRouteDeps,
  { name }: HubRequest,
  { id = '', reference }: Located,
): unknown {
  const view = hubDirectory.get(id) as Session;
  if (name === 'DELETE /sessions/:id') {
    if (reference !== view.name && !id.startsWith(reference))
      throw new RoamError(
        'unknown-session',
        `No session has the id or name "${reference}".`,
        `Did you mean "${view.name}"? To remove a session, give its full name or its id.`,
      );
    pendingDispatches.remove(id);
    outbox.giveUpOn([id], 'The session was removed.');
    return { ...view, cleanUp: null };
  }
  if (name === 'GET /sessions/:id/unsaved') return { unsaved: [] };
  if (name === 'POST /sessions/:id/stop') pendingDispatches.stop(id);
  else if (name === 'POST /sessions/:id/respawn') pendingDispatches.resume(id);
  else if (name !== 'GET /sessions/:id' && name !== 'GET /sessions/:id/work') throw noMachineYetError(view);
  return hubDirectory.get(id);
}
