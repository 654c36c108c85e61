import { eventsHelloSchema } from '@roam/protocol/client-frames';
import type { Session } from '@roam/protocol/schemas';
import { type EventFrame, PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { type Authority, hasRole } from '../../access/authority.ts';
import type { Presence } from '../../access/presence.ts';
import { isHubItself, type Principal, personOf } from '../../access/principal.ts';
import type { UsageLimits } from '../../agents/scheduling/usage-limits.ts';
import { type FrameSocket, parseHeader } from '../../attach/frame-socket.ts';
import type { WorkWatcher } from '../../code/work-watcher.ts';
import { oldestFirst } from '../../hub/merge.ts';
import { relayForGuest } from '../../hub/relay.ts';
import { ClientFeeds, type Interest } from '../../hub/routing/client-feeds.ts';
import { type RouterDeps, seesAllMachines } from '../../hub/routing/router.ts';
import type { ConnectedHubs } from '../../machines/connected-hubs.ts';
import type { LocalSubjects } from '../../notifications/local-subjects.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { Processes } from '../../teams/processes/processes.ts';
import type { Tickets } from '../../teams/tickets.ts';
import type { Directory } from '../../view/directory.ts';
import type { Api } from '../api.ts';
import { type FollowDeps, followers } from './follow.ts';

interface EventRouteDeps extends FollowDeps, RouterDeps {
  directory: Directory;
  authority: Authority;
  usageLimits: UsageLimits;
  presence: Presence;
  processes: Processes;
  tickets: Tickets;
  workWatcher: WorkWatcher;
  hubs: ConnectedHubs;
  localSubjects: LocalSubjects;
  alerts: { readonly all: string[]; on(event: 'changed', listener: () => void): unknown };
}

interface Client {
  principal: Principal;
  /** The sessions that the client has been sent. Only their removal is reported to it. */
  knownIds: Set<string>;
  /** Set for a client that sees all machines. */
  feeds: ClientFeeds | undefined;
}

/** When many machines connect at once, their list is sent at most this often. */
const MACHINES_DELAY_MS = 50;

/** The events socket sends a client all sessions once, and then each change, so that no client has to poll. */
export function eventRoutes(api: Api, deps: EventRouteDeps): void {
  const { sessions, directory, authority, usageLimits, presence, processes, tickets, alerts } = deps;
  const { machines, hubDirectory, hubs, workWatcher, machineWatch, clock } = deps;
  const clients = new Map<FrameSocket, Client>();
  const follow = followers(deps);

  function broadcast(frame: EventFrame, isFor: (principal: Principal) => boolean): void {
    for (const [socket, { principal }] of clients) if (isFor(principal)) socket.send(frame);
  }
  const isOwner = ({ kind }: Principal) => kind === 'owner';

  function report(id: string, viewFor: (client: Client) => Session | undefined): void {
    for (const [socket, client] of clients) {
      const session = viewFor(client);
      if (session) socket.send({ type: 'session', session });
      if (session) client.knownIds.add(id);
      else if (client.knownIds.delete(id)) socket.send({ type: 'session-removed', id });
      client.feeds?.recheck(id);
    }
  }

  function alertsFor(principal: Principal): string[] {
    const reachable = seesAllMachines(principal) ? machines.all().filter(({ isReachable }) => isReachable) : [];
    return [...alerts.all, ...reachable.flatMap(({ name, alerts }) => alerts.map((text) => `${name}: ${text}`))];
  }
  function sendAlerts(isFor: (principal: Principal) => boolean): void {
    for (const [socket, { principal }] of clients)
      if (isFor(principal)) socket.send({ type: 'alerts', alerts: alertsFor(principal) });
  }

  let isMachinesDue = false;
  function sendMachinesSoon(): void {
    if (isMachinesDue) return;
    isMachinesDue = true;
    clock.after(MACHINES_DELAY_MS, () => {
      isMachinesDue = false;
      broadcast({ type: 'machines', machines: hubDirectory.listMachines() }, seesAllMachines);
      sendAlerts(seesAllMachines);
      for (const list of ['processes', 'tickets'] as const) broadcast({ type: 'changed', list }, seesAllMachines);
    });
  }

  directory.on('changed', (session, view) => {
    for (const [socket, { principal, knownIds, feeds }] of clients) {
      if (!authority.may(principal, 'read', session)) continue;
      knownIds.add(session.id);
      socket.send({ type: 'session', session: view });
      feeds?.recheck(session.id);
    }
  });
  // A session that has moved to another machine is not removed.
  sessions.on('unlisted', ({ id }) => report(id, ({ feeds }) => feeds && hubDirectory.get(id)));
  hubDirectory.on('changed', (id, view) => sessions.get(id) || report(id, ({ feeds }) => feeds && view));
  usageLimits.on('reached', (limit) => broadcast({ type: 'usage-limit', limit }, ({ kind }) => kind !== 'guest'));
  processes.on('changed', () => broadcast({ type: 'changed', list: 'processes' }, isOwner));
  tickets.on('changed', () => broadcast({ type: 'changed', list: 'tickets' }, isOwner));
  alerts.on('changed', () => sendAlerts(isOwner));
  machines.on('changed', sendMachinesSoon).on('removed', sendMachinesSoon);
  machines.on(
    'frame',
    (_, frame) => (frame.type === 'changed' || frame.type === 'usage-limit') && broadcast(frame, seesAllMachines),
  );

  function greet(socket: FrameSocket, principal: Principal, feeds: ClientFeeds | undefined): void {
    const here = authority.readable(principal).map((session) => directory.view(session));
    const elsewhere = feeds ? hubDirectory.all() : [];
    const all = elsewhere.length > 0 ? oldestFirst([...here, ...elsewhere]) : here;
    if (isHubItself(principal)) socket.send({ type: 'notified', changes: deps.localSubjects.sentChanges() });
    socket.send({ type: 'sessions', version: PROTOCOL_VERSION, person: personOf(principal).id, sessions: all });
    if (isOwner(principal) && alertsFor(principal).length > 0)
      socket.send({ type: 'alerts', alerts: alertsFor(principal) });
    if (feeds && machines.all().length > 0) socket.send({ type: 'machines', machines: hubDirectory.listMachines() });
    clients.set(socket, { principal, feeds, knownIds: new Set(all.map(({ id }) => id)) });
    if (isHubItself(principal)) hubs.add(socket);
    else if (isOwner(principal)) socket.onClose(workWatcher.watch());
    if (feeds) socket.onClose(machineWatch.watch());
  }

  api.socket('/events', ({ socket, principal, hello }) => {
    if (principal.kind === 'guest' && principal.isRemote)
      return relayForGuest(deps, { socket, principal, hello, path: '/events' });

    // The client's frames say which session it has open, and whether its person is typing a message there.
    let visit: { session: ManagedSession; leave(): void } | undefined;
    function open(id: string | null): void {
      const named = sessions.get(id ?? '');
      const session = named && authority.may(principal, 'read', named) ? named : undefined;
      if (session === visit?.session) return;
      visit?.leave();
      visit = session && { session, leave: presence.enter(session, principal) };
    }
    function applyHere({ session, ...following }: Interest): void {
      open(session);
      follow(socket, principal, following);
    }
    const feeds = seesAllMachines(principal) ? new ClientFeeds(deps, socket, principal, applyHere) : undefined;
    if (parseHeader(eventsHelloSchema, hello).sessions) greet(socket, principal, feeds);

    let stopWatching: (() => void) | undefined;
    socket.onClose(() => {
      clients.delete(socket);
      visit?.leave();
      stopWatching?.();
    });
    return (frame) => {
      if (frame.type === 'hub') {
        if (!isHubItself(principal)) return;
        hubs.setNotifies(socket, frame.notifies);
        const before = stopWatching;
        stopWatching = frame.isWatched ? workWatcher.watch() : undefined;
        before?.();
      } else if (frame.type === 'follow') {
        if (feeds) feeds.change({ conversations: frame.conversations, messages: frame.messages });
        else follow(socket, principal, frame);
      } else {
        if (feeds) feeds.change({ session: frame.session }, frame.typing);
        else open(frame.session);
        if (visit && frame.typing && hasRole(principal, 'suggest')) presence.markTyping(visit.session, principal);
      }
    };
  });
}
