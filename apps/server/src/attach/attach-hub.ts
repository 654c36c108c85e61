import type { AttachHello, AttachRequest } from '@roam/protocol/client-frames';
import { RoamError } from '@roam/protocol/errors';
import { toText } from '@roam/protocol/frames';
import type { HolderNotice } from '@roam/protocol/holder';
import type { Session } from '@roam/protocol/schemas';
import { PROTOCOL_VERSION } from '@roam/protocol/sockets';
import { isTyping, type Size } from '@roam/protocol/terminal';
import type { Presence } from '../access/presence.ts';
import { personOf } from '../access/principal.ts';
import type { Journals } from '../history/journals.ts';
import type { Host } from '../host/host.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import { sessionRemovedError } from '../sessions/errors.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Directory } from '../view/directory.ts';
import type { Attachment, Stage } from './attachment.ts';
import { FloodSnapshots } from './flood-snapshots.ts';
import { type Occasion, takesSize } from './size-owner.ts';

const CTRL_C = 0x03;

/** Reports of focus, motion and the wheel. They are told by their bytes, as a client chooses the kind that it names. */
const MERE_LOOKING = /^(\x1b\[([IO]|<(3[2-9]|[4-9]\d);\d+;\d+[Mm]))+$/;

/** A phone that is cut off keeps the size for this long, so that a change of network reflows nothing. */
const GIVE_BACK_MS = 3000;

export interface AttachDeps {
  host: Host;
  journals: Journals;
  directory: Directory;
  presence: Presence;
  clock: Clock;
}

/** All clients of one session. It fans the holder's stream out to them, and settles whose size counts. */
export class AttachHub implements Stage {
  readonly clients = new Set<Attachment>();
  readonly glimpses = new FloodSnapshots();
  readonly session: ManagedSession;
  readonly deps: AttachDeps;
  private owner: Attachment | undefined;
  /** The size that a phone took, for as long as nobody else has set one since. */
  private lent: Size | undefined;
  private giveBackTimer: Timer | undefined;

  constructor(session: ManagedSession, deps: AttachDeps) {
    this.session = session;
    this.deps = deps;
    session.on('stream', (notice, payload) => this.fanOut(notice, payload));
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
      const removed = sessionRemovedError(session.name);
      for (const { socket } of this.clients) socket.fail(removed);
    });
  }

  /** Tells all clients of a change to the session. */
  sendView(view: Session): void {
    for (const { socket } of this.clients) socket.send({ type: 'session', session: view });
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
      session: this.deps.directory.view(this.session),
    });
    this.clients.add(client);
    client.socket.onClose(() => this.leave(client));
    client.socket.onClose(this.deps.presence.enter(this.session, client.principal));

    this.consider(
      client,
      !resume ? 'attached' : resume.ownedSize ? 'resumed-as-owner' : 'resumed',
      resume?.borrowedFrom,
    );
    this.announce();
    if (client.sshAgent) this.offerSshAgent();
    client.feed.restart({ reason: 'skipped', offset: resume?.offset });
    if (!this.session.isAlive) client.finish();
  }

  receive(client: Attachment, request: AttachRequest, payload: Uint8Array): void {
    switch (request.type) {
      case 'ack':
        client.drawn(request.bytes);
        break;
      case 'input-check':
        void client.checkInput(request);
        break;
      case 'input': {
        const refused = client.refusalOf(request);
        if (refused) {
          client.socket.send({ type: 'input-ack', seq: request.seq, refused });
          break;
        }
        if (isTyping(request.kind) && this.owner !== client) this.consider(client, 'typed');
        client.type(request, payload);
        if (isTyping(request.kind) || !MERE_LOOKING.test(toText(payload)))
          this.deps.presence.recordKeys(this.session, client.principal);
        if (request.kind === 'key' && payload.includes(CTRL_C)) client.feed.hurry();
        break;
      }
      case 'size': {
        const change = request.cols === client.size?.cols ? 'height-changed' : 'width-changed';
        client.size = { cols: request.cols, rows: request.rows };
        this.consider(client, request.take ? 'asked' : change);
        break;
      }
      case 'give-back':
        if (this.owner !== client || !this.lent) break;
        this.owner = undefined;
        this.giveBack();
        this.announce();
        break;
      case 'repaint':
        client.feed.restart({ reason: 'repaint' });
        break;
      case 'palette':
        client.palette = request.palette;
        if (this.owner === client && !this.lent) this.session.holder?.send('palette', { palette: request.palette });
        break;
    }
  }

  private leave(client: Attachment): void {
    this.clients.delete(client);
    if (this.owner === client) {
      this.owner = undefined;
      if (this.lent) this.giveBackTimer = this.deps.clock.after(GIVE_BACK_MS, () => this.giveBack());
    }
    if (client.sshAgent) this.offerSshAgent();
    this.announce();
  }

  private fanOut(notice: HolderNotice, payload: Uint8Array): void {
    if (notice.type === 'output') this.glimpses.passed(notice.offset);
    let isWanted = false;
    for (const { feed } of this.clients) {
      if (notice.type === 'output') feed.output(notice.offset, payload);
      if (notice.type === 'resized') feed.restart({ reason: 'resize' });
      if (notice.type === 'skipped') feed.restart({ reason: 'skipped', isSkimming: true });
      isWanted ||= feed.wantsStream;
    }
    // The next catch-up starts it again.
    if (!isWanted && notice.type === 'output') this.session.holder?.send('unwatch', {});
  }

  private consider(client: Attachment, occasion: Occasion, borrowedFrom?: Size): void {
    if (!takesSize(client, occasion, { owner: this.owner, viewers: this.clients.size })) return;
    const { cols, rows } = this.session.record;
    this.giveBackTimer?.cancel();
    this.lent = client.kind === 'phone' ? (this.lent ?? borrowedFrom ?? { cols, rows }) : undefined;
    const isNew = this.owner !== client;
    this.owner = client;
    this.applyOwner();
    if (isNew) this.announce();
  }

  private giveBack(): void {
    if (this.lent) this.session.holder?.send('resize', this.lent);
    this.lent = undefined;
  }

  private applyOwner(): void {
    const { holder } = this.session;
    // A phone borrows the size alone, as it has no colours to give back.
    if (this.owner?.palette && !this.lent) holder?.send('palette', { palette: this.owner.palette });
    if (this.owner?.size) holder?.send('resize', this.owner.size);
  }

  /** The newest login's agent wins. When that leaves, the one before it, and at last the creator's, is back. */
  private offerSshAgent(): void {
    const original = this.session.record.env.SSH_AUTH_SOCK;
    if (!original || !this.session.isAlive) return;
    const lent = [...this.clients].flatMap(({ sshAgent }) => sshAgent ?? []).reverse();
    this.deps.host.useSshAgent(this.session.id, [...lent, original]);
  }

  private announce(): void {
    const describe = (client: Attachment) => {
      const { id, principal, kind, readOnly } = client;
      const { id: person, name } = personOf(principal);
      return { id, name, person, kind, readOnly, ownsSize: client === this.owner };
    };
    this.session.setAttached([...this.clients].map(describe));
  }
}
