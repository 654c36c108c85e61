import type { AttachHello, AttachRequest } from '@roam/protocol/client-frames';
import { NO_BYTES } from '@roam/protocol/frames';
import type { CatchUp } from '@roam/protocol/holder';
import { INPUT_LIFETIME_MS } from '@roam/protocol/limits';
import type { ClientKind } from '@roam/protocol/schemas';
import { noteForInput } from '@roam/protocol/session-events';
import type { AttachFrame, InputRefusal } from '@roam/protocol/sockets';
import type { Palette, Size } from '@roam/protocol/terminal';
import { hasRole } from '../access/authority.ts';
import { historyCutoffOf, linkLimitsOf, type Principal, personOf } from '../access/principal.ts';
import type { Journals } from '../history/journals.ts';
import { newId } from '../platform/ids.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Directory } from '../view/directory.ts';
import { CheckedOutput } from './checked-output.ts';
import { Feed, type Need } from './feed.ts';
import type { FloodSnapshots } from './flood-snapshots.ts';
import type { FrameSocket } from './frame-socket.ts';

type InputRequest = Extract<AttachRequest, { type: 'input' }>;
type InputCheck = Extract<AttachRequest, { type: 'input-check' }>;

/** Input is acknowledged this late, so that its echo goes first. */
const INPUT_ACK_MS = 25;

/** What the clients of one session share. */
export interface Stage {
  session: ManagedSession;
  deps: { journals: Journals; directory: Directory };
  glimpses: FloodSnapshots;
}

/** One client on one session: what it is shown, and what it types. */
export class Attachment {
  readonly id = newId();
  readonly principal: Principal;
  readonly kind: ClientKind;
  readonly readOnly: boolean;
  readonly writer: string;
  readonly socket: FrameSocket;
  readonly feed: Feed;
  /** The session that the client itself runs in. */
  readonly within: string | undefined;
  readonly sshAgent: string | undefined;
  size: Size | undefined;
  palette: Palette | undefined;

  /** The run whose screen the client has. */
  private shownRun: number | undefined;
  private isStalled = false;
  private readonly dueAcks: AttachFrame[] = [];
  private readonly ackTimer = setTimeout(() => this.sendAcks(), INPUT_ACK_MS);
  private readonly helloTime = Date.now();
  private readonly scrollback: AttachHello['scrollback'];
  private readonly session: ManagedSession;
  private readonly deps: Stage['deps'];
  private readonly glimpses: FloodSnapshots;
  private readonly checked: CheckedOutput | undefined;

  constructor({ session, deps, glimpses }: Stage, socket: FrameSocket, hello: AttachHello, principal: Principal) {
    this.session = session;
    this.deps = deps;
    this.glimpses = glimpses;
    this.socket = socket;
    this.principal = principal;
    this.kind = hello.kind;
    this.readOnly = hello.readOnly || !hasRole(principal, 'drive');
    this.writer = `${personOf(principal).id}:${hello.writer ?? this.id}`;
    this.within = principal.kind === 'guest' ? undefined : hello.within;
    // A path means something only from this machine, and a watcher lends no keys.
    this.sshAgent = principal.kind === 'owner' && !principal.device && !hello.readOnly ? hello.sshAgent : undefined;
    this.size = hello.size;
    this.palette = hello.palette;
    // The holder cannot tell which rows above its screen are below a floor.
    this.scrollback = historyCutoffOf(principal) ? { first: 0, later: 0 } : hello.scrollback;
    this.shownRun = hello.resume?.run;
    const limits = linkLimitsOf(principal);
    this.checked = limits && new CheckedOutput(socket, limits, (bytes) => this.feed.drawn(bytes));
    this.feed = new Feed({
      send: (header, payload) => (this.checked ?? socket).send(header, payload),
      fetch: (need) => this.fetch(need),
      // What a program copies is for whoever is driving it.
      isQuiet: principal.kind === 'guest' && this.readOnly,
    });
  }

  drawn(bytes: number): void {
    (this.checked ?? this.feed).drawn(bytes);
  }

  /** Why this input must not be typed, if the server can tell. */
  refusalOf({ typedAt, run }: InputRequest): InputRefusal | undefined {
    if (this.readOnly) return 'read-only';
    if (!this.session.isAlive) return 'ended';
    if (run !== undefined && run !== this.session.record.run) return 'old-run';
    // The client has given up on input this old, though a stalled network may deliver it after all.
    // What follows it is refused too, as the end of a line without its start is another command.
    this.isStalled ||= typedAt !== undefined && Date.now() - this.helloTime - typedAt > INPUT_LIFETIME_MS;
    return this.isStalled ? 'too-old' : undefined;
  }

  /** Tells the client of the program's end, once it has seen the last of its output. */
  finish(): void {
    // A short run can be over before the server has connected to it.
    if (this.shownRun !== this.session.record.run) this.feed.restart({ reason: 'respawn' });
    this.feed.finish({ type: 'exit', session: this.deps.directory.view(this.session) });
  }

  type({ kind, seq }: InputRequest, bytes: Uint8Array): void {
    const { session, writer } = this;
    const { run } = session.record;
    // Between holders there is no acknowledgement, and the client says that the input was not delivered.
    session.holder?.send('input', { kind, writer, seq, run, note: noteForInput(kind, bytes) }, bytes, (reply) => {
      const refused = !reply || reply.result === 'old-run' ? 'ended' : reply.result === 'full' ? 'full' : undefined;
      if (this.dueAcks.push({ type: 'input-ack', seq, refused }) === 1) this.ackTimer.refresh();
    });
  }

  /** Tells the client whether input that it has given up on was typed. Only the holder of that run knows. */
  async checkInput({ seq, run }: InputCheck): Promise<void> {
    const { session, writer, socket } = this;
    const answer = (typed: boolean | null) => socket.send({ type: 'input-checked', seq, typed });
    if (this.readOnly) return answer(false);
    try {
      // A holder that is connected is asked at once, so that later input cannot overtake the question.
      const holder = session.holder ?? (await session.waitForHolder());
      // No write can pass this guard, so the holder types nothing, and only says whether it has seen the number.
      const reply = await holder?.request('input', { kind: 'key', writer, seq, run, guard: -1 });
      answer(reply?.result === 'repeated' ? true : reply?.result === 'guarded' ? false : null);
    } catch {
      answer(null);
    }
  }

  private sendAcks(): void {
    for (const ack of this.dueAcks.splice(0)) this.socket.send(ack);
  }

  private fetch(need: Need): void {
    const { session, feed } = this;
    const { run } = session.record;
    const mayResume = this.shownRun === run && (need.offset ?? 0) >= (historyCutoffOf(this.principal)?.offset ?? 0);
    const offset = mayResume ? need.offset : undefined;
    const scrollback = this.shownRun === undefined ? this.scrollback.first : this.scrollback.later;

    const supply = (answer: (CatchUp & { payload: Uint8Array }) | undefined) => {
      if (!this.socket.isOpen) return;
      if (!answer || session.record.run !== run) return feed.retry();
      if (answer.kind === 'missed') return feed.supply({ type: 'output', offset: answer.offset }, answer.payload);
      const reason = this.shownRun === undefined ? 'attach' : this.shownRun === run ? need.reason : 'respawn';
      this.shownRun = run;
      feed.supply(
        { type: 'snapshot', reason, run, offset: answer.offset, cols: answer.cols, rows: answer.rows },
        answer.payload,
      );
    };

    if (session.holder && need.isSkimming && this.shownRun === run) {
      this.glimpses.next(session.holder, (screen, isFlooding) => {
        if (!this.socket.isOpen) return;
        if (!screen || session.record.run !== run) return feed.retry();
        const { offset, cols, rows, payload } = screen;
        feed.glimpse({ type: 'snapshot', reason: need.reason, run, offset, cols, rows }, payload, isFlooding);
      });
    } else if (session.holder) {
      session.holder.send('catch-up', { offset, scrollback }, undefined, supply);
    } else if (session.isAlive) {
      session.waitForHolder().then(
        () => supply(undefined),
        (error) => this.socket.fail(error),
      );
    } else {
      this.deps.journals.query(session.id, 'finalTerminal', { scrollback }).then(
        (final) =>
          supply(
            final.offset === offset ? { ...final, kind: 'missed', payload: NO_BYTES } : { ...final, kind: 'snapshot' },
          ),
        (error) => this.socket.fail(error),
      );
    }
  }
}
