import { attachHelloSchema } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { type Authority, hasRole } from '../../access/authority.ts';
import { Attachment } from '../../attach/attachment.ts';
import { type AttachDeps, Broadcaster } from '../../attach/broadcaster.ts';
import { parseHeader } from '../../attach/frame-socket.ts';
import { noMachineYetError } from '../../hub/placement/pending-routes.ts';
import { type RelayDeps, relay, relayForGuest, transientError } from '../../hub/relay.ts';
import { seesAllMachines } from '../../hub/routing/router.ts';
import { ownerOnlyError } from '../../sessions/actor.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { Api } from '../api.ts';

export function attachRoutes(
  api: Api,
  deps: AttachDeps & RelayDeps & { sessions: SessionRegistry; authority: Authority },
): void {
  const { sessions, directory, authority } = deps;
  const broadcasters = new Map<string, Broadcaster>();
  for (const event of ['archived', 'unarchived', 'removed'] as const)
    sessions.on(event, ({ id }) => broadcasters.delete(id));
  directory.on('changed', ({ id }, view) => broadcasters.get(id)?.sendView(view));

  /** Whether the output of `source` reaches `target`. It does if a `roam attach` to `source` runs inside `target`, directly or not. */
  const flowsInto = (source: string | undefined, target: string): boolean =>
    source === target ||
    [...(broadcasters.get(source ?? '')?.clients ?? [])].some(({ within }) => flowsInto(within, target));

  api.socket('/sessions/:id/attach', async ({ socket, hello: header, principal, params }) => {
    const hello = parseHeader(attachHelloSchema, header);
    let reference = params.id ?? '';
    const pathTo = (target: string) => `/sessions/${encodeURIComponent(target)}/attach`;
    if (principal.kind === 'guest' && principal.isRemote)
      return relayForGuest(deps, { socket, principal, hello: header, path: pathTo(reference) });
    if (seesAllMachines(principal)) {
      const { target: machine, id: sessionId, ...place } = await deps.locator.locate(reference);
      reference = place.reference;
      if (!machine) throw transientError(noMachineYetError(deps.hubDirectory.get(`${sessionId}`) as Session));
      if (machine !== LOCAL_MACHINE)
        return relay(deps, { socket, principal, hello: header, path: pathTo(reference), machine, sessionId });
    }

    const session = authority.find(principal, 'read', reference);
    if (principal.kind === 'agent' && !hello.readOnly) throw ownerOnlyError('Type in a session');
    // For a guest only the direct case is checked, so that a refusal reveals nothing about other sessions.
    if (principal.kind === 'guest' ? hello.within === session.id : flowsInto(hello.within, session.id)) {
      throw new RoamError(
        'refused',
        `This terminal is inside the session "${session.name}", so attaching would make the session display itself in an endless loop.`,
        'Attach from another terminal, or detach first.',
      );
    }

    // Attaching wakes a dormant agent, but reconnecting after a lost link does not. If it cannot start, the client sees its history.
    const { dormant } = session.record;
    const mayWake = !hello.readOnly && !hello.resume && hasRole(principal, 'drive');
    if (dormant && dormant !== 'queued' && mayWake) await session.wake(hello).catch(() => {});
    session.removed.throwIfAborted();
    if (!socket.isOpen) return () => {};

    const broadcaster = broadcasters.get(session.id) ?? new Broadcaster(session, deps);
    broadcasters.set(session.id, broadcaster);
    const client = new Attachment(broadcaster, socket, hello, principal);
    broadcaster.join(client, hello.resume);
    // Its broadcaster would keep an archived session in memory.
    socket.onClose(() => {
      if (session.isArchived && broadcaster.clients.size === 0 && broadcasters.get(session.id) === broadcaster)
        broadcasters.delete(session.id);
    });
    return (request, payload) => broadcaster.receive(client, request, payload);
  });
}
