import type { AttachHello, AttachRequest } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { toText } from '@roam/protocol/frames';
import type { HolderNotice } from '@roam/protocol/holder';
import type { Session } from '@roam/protocol/schemas';
import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { isTyping, type Size } from '@roam/protocol/terminal';
import type { Presence } from '../access/presence.ts';
import { personOf } from '../access/principal.ts';
import type { Host } from '../host/host.ts';
import type { Timer } from '../platform/clock.ts';
import { reconnectAfterMoveError } from '../sessions/errors.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { AttachContext, Attachment } from './attachment.ts';
import { FloodSnapshots } from './flood-snapshots.ts';
import { type SizeTrigger, shouldOwnSize } from './size-owner.ts';

const CTRL_C = 0x03;

/**
 * Matches reports of focus, mouse motion and the mouse wheel, which do not count as typing. The server checks the
 * bytes, because a client could label its input with any kind.
 */
const PASSIVE_INPUT = /^(\x1b\[([IO]|<(3[2-9]|[4-9]\d);\d+;\d+[Mm]))+$/;

/**
 * A phone that disconnects or falls silent keeps the session at its size for this long, so that a change of network
 * causes no resize.
 */
const RESTORE_SIZE_DELAY_MS = 3000;

export type AttachDeps = AttachContext['deps'] & { host: Host; presence: Presence };

/**
 * Holds all the clients that are attached to one session. It copies the holder's output to them, and tracks whose size
 * applies.
 */
export class Broadcaster implements AttachContext {
  readonly clients = new Set<Attachment>();
  readonly floodSnapshots: FloodSnapshots;
  readonly session: ManagedSession;
  readonly deps: AttachDeps;
  private sizeOwner: Attachment | undefined;
  /**
   * The session's size before a phone took over. It is restored when the phone leaves, unless another client has set a
   * size since.
   */
  private sizeBeforePhone: Size | undefined;
  private restoreSizeTimer: Timer | undefined;

  constructor(session: ManagedSession, deps: AttachDeps) {
    this.session = session;
    this.deps = deps;
    this.floodSnapshots = new FloodSnapshots(deps.clock);
    session.on('stream', (notice, payload) => this.fanOut(notice, payload));
    session.on('connected', () => {
      this.applyOwnerSize();
      this.updateSshAgent();
      for (const { feed } of this.clients) {
        feed.finish(undefined);
        feed.requestCatchUp({ reason: 'skipped' });
      }
    });
    session.on('ended', () => {
      for (const client of this.clients) client.sendExit();
    });
    // Clients must not take the stop for the agent's end, nor type into an agent that is only on trial.
    session.on('changed', () => {
      for (const { socket } of session.isFrozen ? this.clients : []) socket.fail(reconnectAfterMoveError());
    });
    session.removed.addEventListener('abort', () => {
      for (const { socket } of this.clients) socket.fail(session.removed.reason);
    });
  }

  /** Sends the session's changed view to all clients. */
  sendView(view: Session): void {
    for (const { socket } of this.clients) socket.send({ type: 'session', session: view });
  }

  join(client: Attachment, resume: AttachHello['resume']): void {
    if (this.session.isFrozen) throw reconnectAfterMoveError();
    // A client that reconnects replaces its old connection, which the server may not yet have noticed is dead.
    for (const { writer, socket } of this.clients) {
      if (writer === client.writer)
        socket.fail(
          new RoamError(
            'refused',
            'Another connection took over this writer id.',
            'Give each client its own writer id.',
          ),
        );
    }
    client.socket.send({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      clientId: client.id,
      session: this.deps.directory.view(this.session),
    });
    this.clients.add(client);
    client.socket.onClose(() => this.leave(client));
    client.socket.onClose(this.deps.presence.enter(this.session, client.principal));

    this.updateSizeOwner(
      client,
      !resume ? 'attached' : resume.ownedSize ? 'resumed-as-owner' : 'resumed',
      resume?.borrowedFrom,
    );
    this.publishClients();
    if (client.sshAgent) this.updateSshAgent();
    client.feed.requestCatchUp({ reason: 'skipped', offset: resume?.offset });
    if (!this.session.isAlive) client.sendExit();
  }

  receive(client: Attachment, request: AttachRequest, payload: Uint8Array): void {
    switch (request.type) {
      case 'ack':
        client.onDrawn(request.bytes);
        break;
      case 'input-check':
        void client.checkInput(request);
        break;
      case 'input': {
        const refused = client.findRefusal(request);
        if (refused) {
          client.socket.send({ type: 'input-ack', seq: request.seq, refused });
          break;
        }
        if (isTyping(request.kind) && this.sizeOwner !== client) this.updateSizeOwner(client, 'typed');
        client.sendInput(request, payload);
        if (isTyping(request.kind) || !PASSIVE_INPUT.test(toText(payload)))
          this.deps.presence.recordKeys(this.session, client.principal);
        if (request.kind === 'key' && payload.includes(CTRL_C)) client.feed.skipOldOutput();
        break;
      }
      case 'size': {
        client.size = { cols: request.cols, rows: request.rows };
        this.updateSizeOwner(client, request.take ? 'asked' : 'resized');
        break;
      }
      case 'give-back':
        if (this.sizeOwner === client && this.sizeBeforePhone) this.takeSizeBack();
        break;
      case 'repaint':
        client.feed.requestCatchUp({ reason: 'repaint' });
        break;
      case 'palette':
        client.palette = request.palette;
        if (this.sizeOwner === client && !this.sizeBeforePhone)
          this.session.holder?.send('palette', { palette: request.palette });
        break;
    }
  }

  private leave(client: Attachment): void {
    this.clients.delete(client);
    if (this.sizeOwner === client) {
      this.sizeOwner = undefined;
      this.restoreSizeTimer?.cancel();
      if (this.sizeBeforePhone)
        this.restoreSizeTimer = this.deps.clock.after(RESTORE_SIZE_DELAY_MS, () => this.restoreSize());
    }
    if (client.sshAgent) this.updateSshAgent();
    this.publishClients();
  }

  private fanOut(notice: HolderNotice, payload: Uint8Array): void {
    if (notice.type === 'output') this.floodSnapshots.recordOffset(notice.offset);
    let isStreamWanted = false;
    for (const { feed } of this.clients) {
      if (notice.type === 'output') feed.output(notice.offset, payload);
      if (notice.type === 'resized') feed.requestCatchUp({ reason: 'resize' });
      if (notice.type === 'skipped') feed.requestCatchUp({ reason: 'skipped', isFlooding: true });
      isStreamWanted ||= feed.wantsStream;
    }
    // No client needs live output, so the holder is told to stop sending it. The next `catch-up` request starts it
    // again.
    if (!isStreamWanted && notice.type === 'output') this.session.holder?.send('unwatch', {});
  }

  private updateSizeOwner(client: Attachment, trigger: SizeTrigger, borrowedFrom?: Size): void {
    if (!shouldOwnSize(client, trigger, { owner: this.sizeOwner, viewers: this.clients.size })) return;
    const { cols, rows } = this.session.record;
    this.restoreSizeTimer?.cancel();
    this.sizeBeforePhone =
      client.kind === 'phone' ? (this.sizeBeforePhone ?? borrowedFrom ?? { cols, rows }) : undefined;
    if (this.sizeBeforePhone)
      this.restoreSizeTimer = client.socket.whenSilent(RESTORE_SIZE_DELAY_MS, () => this.takeSizeBack());
    const isNew = this.sizeOwner !== client;
    this.sizeOwner = client;
    this.applyOwnerSize();
    if (isNew) this.publishClients();
  }

  /** Ends a phone's hold on the size, while the phone is still attached. */
  private takeSizeBack(): void {
    this.restoreSizeTimer?.cancel();
    this.sizeOwner = undefined;
    this.restoreSize();
    this.publishClients();
  }

  private restoreSize(): void {
    if (this.sizeBeforePhone) this.session.holder?.send('resize', this.sizeBeforePhone);
    this.sizeBeforePhone = undefined;
  }

  private applyOwnerSize(): void {
    const { holder } = this.session;
    // A phone's colours are not applied, because roam could not restore the earlier colours when the phone leaves.
    if (this.sizeOwner?.palette && !this.sizeBeforePhone) holder?.send('palette', { palette: this.sizeOwner.palette });
    if (this.sizeOwner?.size) holder?.send('resize', this.sizeOwner.size);
  }

  /**
   * Points the session at the SSH agent of the client that attached last. The fallbacks are earlier clients, and then
   * the session's creator.
   */
  private updateSshAgent(): void {
    const original = this.session.record.env.SSH_AUTH_SOCK;
    if (!original || !this.session.isAlive) return;
    const clientAgents = [...this.clients].flatMap(({ sshAgent }) => sshAgent ?? []).reverse();
    this.deps.host.useSshAgent(this.session.id, [...clientAgents, original]);
  }

  private publishClients(): void {
    const describe = (client: Attachment) => {
      const { id, principal, kind, readOnly } = client;
      const { id: person, name } = personOf(principal);
      return { id, name, person, kind, readOnly, ownsSize: client === this.sizeOwner };
    };
    this.session.setAttached([...this.clients].map(describe));
  }
}
