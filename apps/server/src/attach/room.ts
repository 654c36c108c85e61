import type { AttachHello, AttachRequest } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import type { HolderNotice } from '@roam/protocol/holder';
import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { isTyping } from '@roam/protocol/terminal';
import type { SessionHost } from '../holders/host.ts';
import type { Supervised } from '../sessions/supervised.ts';
import type { Attachment } from './attachment.ts';
import { type Occasion, takesSize } from './size-owner.ts';

/** All clients of one session. It fans the holder's stream out to them, and settles whose size counts. */
export class Room {
  readonly clients = new Set<Attachment>();
  private owner: Attachment | undefined;
  private readonly session: Supervised;
  private readonly host: SessionHost;

  constructor(session: Supervised, host: SessionHost) {
    this.session = session;
    this.host = host;
    session.on('stream', (notice, payload) => this.fanOut(notice, payload));
    session.on('changed', () => {
      if (this.clients.size === 0) return;
      const described = session.describe();
      for (const { socket } of this.clients) socket.send({ type: 'session', session: described });
    });
    session.on('connected', () => {
      this.applyOwner();
      this.offerSshAgent();
      for (const { feed } of this.clients) {
        feed.finish(undefined);
        feed.restart({ reason: 'skipped' });
      }
    });
    session.on('ended', () => {
      for (const client of this.clients) client.finish();
    });
    session.on('removed', () => {
      const removed = new RoamError(
        'unknown-session',
        `The session "${session.name}" was removed.`,
        '`roam ls` lists the others.',
      );
      for (const { socket } of this.clients) socket.fail(removed);
    });
  }

  join(client: Attachment, resume: AttachHello['resume']): void {
    // The server may not yet have noticed that this client's last connection is dead.
    for (const { writer, socket } of this.clients) {
      if (writer === client.writer)
        socket.fail(
          new RoamError('refused', 'Another connection took over this writer id.', 'Give each client its own.'),
        );
    }
    client.socket.send({
      type: 'welcome',
      version: PROTOCOL_VERSION,
      clientId: client.id,
      session: this.session.describe(),
    });
    this.clients.add(client);
    client.socket.onClose(() => this.leave(client));

    this.consider(client, !resume ? 'attached' : resume.ownedSize ? 'resumed-as-owner' : 'resumed');
    this.announce();
    if (client.sshAgent) this.offerSshAgent();
    client.feed.restart({ reason: 'skipped', offset: resume?.offset });
    if (!this.session.isAlive) client.finish();
  }

  receive(client: Attachment, request: AttachRequest, payload: Uint8Array): void {
    switch (request.type) {
      case 'ack':
        client.feed.drawn(request.bytes);
        break;
      case 'input': {
        const refused = client.refusalOf(request);
        if (refused) {
          client.socket.send({ type: 'input-ack', seq: request.seq, refused });
          break;
        }
        if (isTyping(request.kind) && this.owner !== client) this.consider(client, 'typed');
        client.type(request, payload);
        break;
      }
      case 'size':
        client.size = { cols: request.cols, rows: request.rows };
        this.consider(client, request.take ? 'asked' : 'window-changed');
        break;
      case 'repaint':
        client.feed.restart({ reason: 'repaint' });
        break;
      case 'palette':
        client.palette = request.palette;
        if (this.owner === client) this.session.holder?.send('palette', { palette: request.palette });
        break;
    }
  }

  private leave(client: Attachment): void {
    this.clients.delete(client);
    if (this.owner === client) this.owner = undefined;
    if (this.clients.size === 0) this.session.holder?.send('unwatch', {});
    if (client.sshAgent) this.offerSshAgent();
    this.announce();
  }

  private fanOut(notice: HolderNotice, payload: Uint8Array): void {
    for (const { feed } of this.clients) {
      if (notice.type === 'output') feed.output(notice.offset, payload);
      if (notice.type === 'resized') feed.restart({ reason: 'resize' });
      if (notice.type === 'skipped') feed.restart({ reason: 'skipped' });
    }
  }

  private consider(client: Attachment, occasion: Occasion): void {
    if (!takesSize(client, occasion, { owner: this.owner, viewers: this.clients.size })) return;
    const isNew = this.owner !== client;
    this.owner = client;
    this.applyOwner();
    if (isNew) this.announce();
  }

  private applyOwner(): void {
    const { holder } = this.session;
    if (this.owner?.palette) holder?.send('palette', { palette: this.owner.palette });
    if (this.owner?.size) holder?.send('resize', this.owner.size);
  }

  /** The newest login's agent wins. When that leaves, the one before it, and at last the creator's, is back. */
  private offerSshAgent(): void {
    const original = this.session.record.env.SSH_AUTH_SOCK;
    if (!original || !this.session.isAlive) return;
    const lent = [...this.clients].flatMap(({ sshAgent }) => sshAgent ?? []).reverse();
    this.host.useSshAgent(this.session.id, [...lent, original]);
  }

  private announce(): void {
    const describe = (client: Attachment) => {
      const { id, name, kind, readOnly } = client;
      return { id, name, kind, readOnly, ownsSize: client === this.owner };
    };
    this.session.setAttached([...this.clients].map(describe));
  }
}
