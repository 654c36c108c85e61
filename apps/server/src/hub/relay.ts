// Relays a client's WebSocket to a machine. Acknowledgements and pings go from end to end, so flow control and the
// detection of a lost client work as they do without a hub.

import { encodePooled } from '@roam/home/length-prefix';
import { errorCode, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { Session } from '@roam/protocol/schemas';
import { actingFor } from '../access/acting-for.ts';
import type { GuestPrincipal, Principal } from '../access/principal.ts';
import type { FrameSocket } from '../attach/frame-socket.ts';
import { BadAnswerError } from '../machines/checks.ts';
import { type MachineFrame, readFrame } from '../machines/frame-schemas.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { Clock } from '../platform/clock.ts';
import type { HubDirectory } from './hub-directory.ts';
import type { Locator } from './locator.ts';
import type { RelabelDeps } from './relabel.ts';
import { guestUnreachableError } from './remote-shares.ts';

const MAX_UNSENT_BYTES = 64 * MIB;

/** The frames of the events socket that a guest gets from a machine. */
const GUEST_EVENTS = ['sessions', 'session', 'session-removed', 'conversation-changed', 'messages', 'message', 'pong'];

export interface RelayDeps extends RelabelDeps {
  hubDirectory: HubDirectory;
  locator: Locator;
  clock: Clock;
}

interface Relay {
  socket: FrameSocket;
  machine: RemoteMachine;
  path: string;
  hello: unknown;
  principal: Principal;
  /** Undefined for an archived session, until the machine has named it. */
  sessionId: string | undefined;
}

/** A client that gets this error connects again. */
export const transientError = ({ message, remedy }: RoamError) => new RoamError('unreachable', message, remedy);

export const awayError = (machine: RemoteMachine, { kind }: Principal) =>
  transientError(kind === 'guest' ? guestUnreachableError() : machine.unreachableError());

/** Resolves, once the machine has the hello, with the function that takes the client's frames. */
export async function relay(deps: RelayDeps, { socket, machine, path, hello, principal, sessionId }: Relay) {
  const { hubDirectory, locator, remoteSessions, clock } = deps;
  const helloAt = clock.monotonic();
  await machine.requireReachable().catch(() => Promise.reject(awayError(machine, principal)));
  const person = actingFor(principal);
  const token = machine.tokenFor(person);
  const upstream = machine.openSocket(path, { autoPong: false });
  const send = (header: { type: string }, payload?: Uint8Array) => {
    if (upstream.bufferedAmount > MAX_UNSENT_BYTES) upstream.terminate();
    upstream.send(encodePooled(header, payload), { binary: true });
  };

  const onChange = (id: string) => {
    if (id === sessionId && (locator.targetOf(id) ?? machine) !== machine)
      socket.fail(new RoamError('unreachable', 'The session has moved to another machine.', 'Connect again.'));
  };
  const { signal: lost } = machine.connection.lost;
  const hangUp = () => upstream.terminate();
  hubDirectory.on('changed', onChange);
  lost.addEventListener('abort', hangUp);
  upstream.on('close', () => {
    hubDirectory.off('changed', onChange);
    lost.removeEventListener('abort', hangUp);
    if (socket.isOpen) socket.fail(awayError(machine, principal));
  });
  // What the client sent last, such as giving back the size, must still arrive.
  socket.onClose(() => (upstream.readyState === upstream.OPEN ? upstream.close() : upstream.terminate()));
  if (!socket.isOpen) hangUp();

  function present(view: Session): Session {
    sessionId ??= remoteSessions.maySpeakFor(machine, view.id) ? view.id : undefined;
    if (view.id !== sessionId) throw new BadAnswerError(`"${machine.name}" sent another session than was asked for`);
    return deps.present(machine, view);
  }
  function pass(header: MachineFrame, payload: Uint8Array): void {
    if (path === '/events' && !GUEST_EVENTS.includes(header.type)) return;
    if ('session' in header) socket.send({ ...header, session: present(header.session) });
    else if ('sessions' in header) socket.send({ ...header, sessions: header.sessions.map(present) });
    else socket.send(header, header.type === 'output' || header.type === 'snapshot' ? payload : undefined);
  }
  upstream.on('message', (data) => {
    try {
      const frame = readFrame(data as Buffer);
      if (frame) pass(frame.header, frame.payload);
    } catch (error) {
      const explained = machine.explain(error, undefined, person);
      socket.fail(errorCode(explained) === 'machine-unreachable' ? transientError(explained as RoamError) : explained);
    }
  });
  upstream.on('ping', () => socket.ping());

  await new Promise((resolve) => upstream.once('open', resolve).once('close', resolve));
  if (upstream.readyState !== upstream.OPEN) throw awayError(machine, principal);
  // The SSH agent's socket is on the client's machine.
  send({ ...(hello as object), type: 'hello', ...{ token, sshAgent: undefined } });
  socket.relayPings({ onPing: () => send({ type: 'ping' }), onPong: () => upstream.pong() });

  // The machine counts the age of input from the hello, which it gets this much later than the hub did.
  const delayMs = clock.monotonic() - helloAt;
  return (header: { type: string; typedAt?: number }, payload: Uint8Array) =>
    send(header.typedAt === undefined ? header : { ...header, ...{ typedAt: header.typedAt - delayMs } }, payload);
}

/** A guest reaches only the machine of their session, which decides what they may do there. */
export function relayForGuest(
  deps: RelayDeps,
  request: Omit<Relay, 'machine' | 'sessionId'> & { principal: GuestPrincipal },
) {
  const { sessionId } = request.principal;
  const machine = deps.remoteSessions.get(sessionId)?.machine;
  if (!machine) throw transientError(guestUnreachableError());
  return relay(deps, { ...request, machine, sessionId });
}
