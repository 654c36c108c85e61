import type { NotificationMessage } from '@roam/protocol/notifications';
import type { FrameSocket } from '../attach/frame-socket.ts';
import type { Clock } from '../platform/clock.ts';

/** The hubs that have this server's events socket open now. */
export class ConnectedHubs {
  private readonly hubs = new Map<FrameSocket, { notifies: boolean }>();
  private shutdownAt: number | undefined;
  private readonly clock: Clock;

  constructor({ clock }: { clock: Clock }) {
    this.clock = clock;
  }

  get isAnyConnected(): boolean {
    return this.hubs.size > 0;
  }

  /** While a hub sends notifications for this server, the server sends none itself. */
  get isNotifying(): boolean {
    return this.notifying() !== undefined;
  }

  /** A hub counts as notifying until it says otherwise, so that an event during its greeting is not sent twice. */
  add(socket: FrameSocket): void {
    this.hubs.set(socket, { notifies: true });
    socket.onClose(() => this.hubs.delete(socket));
    if (this.shutdownAt !== undefined) this.sendShutdown(socket);
  }

  setNotifies(socket: FrameSocket, notifies: boolean): void {
    if (this.hubs.has(socket)) this.hubs.set(socket, { notifies });
  }

  /** Has a hub send the notification. Returns false if none would. */
  passOn(notification: NotificationMessage): boolean {
    const socket = this.notifying();
    socket?.send({ type: 'notification', notification });
    return socket !== undefined;
  }

  /** Asks the hubs to move this server's agents away within this time. Null takes that back. */
  announceShutdown(inMs: number | null): void {
    this.shutdownAt = inMs === null ? undefined : this.clock.now() + inMs;
    for (const socket of this.hubs.keys()) this.sendShutdown(socket);
  }

  private sendShutdown(socket: FrameSocket): void {
    const inMs = this.shutdownAt === undefined ? null : Math.max(this.shutdownAt - this.clock.now(), 0);
    socket.send({ type: 'shutting-down', inMs });
  }

  private notifying(): FrameSocket | undefined {
    return [...this.hubs].find(([, { notifies }]) => notifies)?.[0];
  }
}
