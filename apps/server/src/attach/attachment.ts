import type { AttachHello, AttachRequest } from '@roam/protocol/client-frames';
import { NO_BYTES } from '@roam/protocol/frames';
import type { CatchUp } from '@roam/protocol/holder';
import { INPUT_LIFETIME_MS } from '@roam/protocol/limits';
import type { ClientKind } from '@roam/protocol/schemas';
import { noteForInput } from '@roam/protocol/session-events';
import type { AttachFrame, InputRefusal } from '@roam/protocol/sockets';
import { isTyping, type Palette, type Size } from '@roam/protocol/terminal';
import pLimit from 'p-limit';
import { hasRole } from '../access/authority.ts';
import { historyCutoffOf, linkLimitsOf, type Principal, personOf } from '../access/principal.ts';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Journals } from '../history/journals.ts';
import type { Clock } from '../platform/clock.ts';
import { newId } from '../platform/ids.ts';
import type { Settings } from '../platform/settings.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Directory } from '../view/directory.ts';
import { CheckedOutput } from './checked-output.ts';
import { type CatchUpRequest, Feed } from './feed.ts';
import type { FloodSnapshots } from './flood-snapshots.ts';
import type { FrameSocket } from './frame-socket.ts';
import { hasEmptyBox, isLeftArrow } from './left-arrow.ts';

type InputRequest = Extract<AttachRequest, { type: 'input' }>;
type InputCheck = Extract<AttachRequest, { type: 'input-check' }>;

/** The acknowledgement of input is delayed by this long, so that the program's echo reaches the client first. */
const INPUT_ACK_MS = 25;

/** The state that all clients of one session share. `Broadcaster` provides it. */
export interface AttachContext {
  session: ManagedSession;
  deps: { journals: Journals; directory: Directory; agents: AgentRegistry; settings: Settings; clock: Clock };
  floodSnapshots: FloodSnapshots;
}

/**
 * One client's connection to one session. It sends the client the session's output, and passes on the client's input.
 */
export class Attachment {
  readonly id = newId();
  readonly principal: Principal;
  readonly kind: ClientKind;
  readonly readOnly: boolean;
  readonly writer: string;
  readonly socket: FrameSocket;
  readonly feed: Feed;
  /** The id of the session in which the client itself runs, if `roam attach` was started inside a session. */
  readonly within: string | undefined;
  readonly sshAgent: string | undefined;
  size: Size | undefined;
  palette: Palette | undefined;

  /** The number of the run that the client's screen shows. It is undefined until the first snapshot. */
  private shownRun: number | undefined;
  private isStalled = false;
  private lastKeyAt = Number.NEGATIVE_INFINITY;
  private readonly pendingAcks: AttachFrame[] = [];
  private readonly inputInOrder = pLimit(1);
  private readonly canLeave: boolean;
  /** The client has been told to leave. The keys that it sent after the ← were meant for the dashboard. */
  private isLeaving = false;

  private readonly helloTime: number;
  private readonly scrollback: AttachHello['scrollback'];
  private readonly session: ManagedSession;
  private readonly deps: AttachContext['deps'];
  private readonly floodSnapshots: FloodSnapshots;
  private readonly checkedOutput: CheckedOutput | undefined;

  constructor(
    { session, deps, floodSnapshots }: AttachContext,
    socket: FrameSocket,
    hello: AttachHello,
    principal: Principal,
  ) {
    this.session = session;
    this.deps = deps;
    this.floodSnapshots = floodSnapshots;
    this.socket = socket;
    this.helloTime = deps.clock.now();
    this.principal = principal;
    this.kind = hello.kind;
    this.canLeave = hello.canLeave;
    this.readOnly = hello.readOnly || !hasRole(principal, 'drive');
    this.writer = `${personOf(principal).id}:${hello.writer ?? this.id}`;
    this.within = principal.kind === 'guest' ? undefined : hello.within;
    // An SSH agent's path is valid only on this machine, and a read-only client should not share its keys with the
    // session.
    this.sshAgent = principal.kind === 'owner' && !principal.device && !hello.readOnly ? hello.sshAgent : undefined;
    this.size = hello.size;
    this.palette = hello.palette;
    // A guest with a history cutoff gets no scrollback, because the holder cannot tell which rows are older than the
    // cutoff.
    this.scrollback = historyCutoffOf(principal) ? { first: 0, later: 0 } : hello.scrollback;
    this.shownRun = hello.resume?.run;
    const limits = linkLimitsOf(principal);
    this.checkedOutput = limits && new CheckedOutput(socket, limits, (bytes) => this.feed.onDrawn(bytes));
    this.feed = new Feed(
      {
        send: (header, payload) => (this.checkedOutput ?? socket).send(header, payload),
        fetch: (need) => this.fetchCatchUp(need),
        // A read-only guest gets no clipboard writes: what a program copies is meant for the user who is typing.
        stripsEffects: principal.kind === 'guest' && this.readOnly,
        skipsBursts: hello.scrollback.afterFlood !== undefined,
        stripsFolders: principal.kind === 'guest',
      },
      () => deps.clock.monotonic(),
    );
  }

  onDrawn(bytes: number): void {
    (this.checkedOutput ?? this.feed).onDrawn(bytes);
  }

  /** Returns the reason to refuse this input, or undefined if it can go to the holder. */
  findRefusal({ typedAt, run }: InputRequest): InputRefusal | undefined {
    if (this.readOnly) return 'read-only';
    if (!this.session.isAlive) return 'ended';
    if (run !== undefined && run !== this.session.record.run) return 'old-run';
    // A stalled network can deliver input after the client has reported it as lost, so such old input is refused. All
    // later input on this connection is refused too, because the end of a line without its start is a different
    // command.
    this.isStalled ||= typedAt !== undefined && this.deps.clock.now() - this.helloTime - typedAt > INPUT_LIFETIME_MS;
    return this.isStalled ? 'too-old' : undefined;
  }

  /** Tells the client that the program has exited, after the last of its output. */
  sendExit(): void {
    // A short run can end before the server has connected to its holder, so the client may still need that run's
    // screen.
    if (this.shownRun !== this.session.record.run) this.feed.requestCatchUp({ reason: 'respawn' });
    this.feed.finish({ type: 'exit', session: this.deps.directory.view(this.session) });
  }

  /** Passes input on to the program. While roam looks at what a ← would do, later input waits, so that it stays in order. */
  sendInput(request: InputRequest, bytes: Uint8Array): void {
    const { agents, settings, clock } = this.deps;
    const agent = agents.of(this.session);
    const isLeft = request.kind === 'key' && isLeftArrow(bytes);
    const mayLeave = isLeft && this.canLeave && settings.config.left_arrow_leaves && agent.profile?.input.left_leaves;
    const { lastKeyAt } = this;
    if (!isLeft && isTyping(request.kind)) this.lastKeyAt = clock.monotonic();
    if (!mayLeave && !this.isLeaving && this.inputInOrder.activeCount + this.inputInOrder.pendingCount === 0) {
      this.sendToHolder(request, bytes);
      return;
    }
    void this.inputInOrder(async () => {
      if (this.isLeaving) return this.socket.send({ type: 'input-ack', seq: request.seq });
      if (!mayLeave || !(await hasEmptyBox(agent, lastKeyAt, clock))) return this.sendToHolder(request, bytes);
      this.isLeaving = true;
      this.socket.send({ type: 'input-ack', seq: request.seq });
      this.socket.send({ type: 'leave' });
    });
  }

  private sendToHolder({ kind, seq }: InputRequest, bytes: Uint8Array): void {
    const { session, writer } = this;
    const { run } = session.record;
    // If no holder is connected, the input is never acknowledged, and the client reports it as not delivered.
    session.holder?.send('input', { kind, writer, seq, run, note: noteForInput(kind, bytes) }, bytes, (reply) => {
      const refused = !reply || reply.result === 'old-run' ? 'ended' : reply.result === 'full' ? 'full' : undefined;
      if (this.pendingAcks.push({ type: 'input-ack', seq, refused }) === 1)
        this.deps.clock.after(INPUT_ACK_MS, () => this.sendAcks());
    });
  }

  /** Tells the client whether an unacknowledged input was typed. Only the holder of that run knows. */
  async checkInput({ seq, run }: InputCheck): Promise<void> {
    const { session, writer, socket } = this;
    const respond = (typed: boolean | null) => socket.send({ type: 'input-checked', seq, typed });
    if (this.readOnly) return respond(false);
    try {
      // If the holder is connected, the request is sent without awaiting anything, so that later input cannot overtake
      // it.
      const holder = session.holder ?? (await session.waitForHolder());
      // A guard of -1 never matches, so the holder types nothing. It only reports whether it has seen this sequence
      // number.
      const reply = await holder?.request('input', { kind: 'key', writer, seq, run, guard: -1 });
      respond(reply?.result === 'repeated' ? true : reply?.result === 'guarded' ? false : null);
    } catch {
      respond(null);
    }
  }

  private sendAcks(): void {
    for (const ack of this.pendingAcks.splice(0)) this.socket.send(ack);
  }

  private fetchCatchUp(need: CatchUpRequest): void {
    const { session, feed } = this;
    const { run } = session.record;
    const mayResume = this.shownRun === run && (need.offset ?? 0) >= (historyCutoffOf(this.principal)?.offset ?? 0);
    const offset = mayResume ? need.offset : undefined;
    const { first, later, afterFlood = later } = this.scrollback;
    let scrollback = need.isAfterLongSkip ? afterFlood : later;
    if (this.shownRun === undefined) scrollback = first;

    const sendCatchUp = (catchUp: (CatchUp & { payload: Uint8Array }) | undefined) => {
      if (!this.socket.isOpen) return;
      if (!catchUp || session.record.run !== run) return feed.retryCatchUp();
      if (catchUp.kind === 'missed')
        return feed.supplyCatchUp({ type: 'output', offset: catchUp.offset }, catchUp.payload);
      const reason = this.shownRun === undefined ? 'attach' : this.shownRun === run ? need.reason : 'respawn';
      this.shownRun = run;
      feed.supplyCatchUp(
        { type: 'snapshot', reason, run, offset: catchUp.offset, cols: catchUp.cols, rows: catchUp.rows },
        catchUp.payload,
      );
    };

    if (session.holder && need.isFlooding && this.shownRun === run) {
      this.floodSnapshots.requestNext(session.holder, (screen, isFlooding) => {
        if (!this.socket.isOpen) return;
        if (!screen || session.record.run !== run) return feed.retryCatchUp();
        const { offset, cols, rows, payload } = screen;
        feed.supplyFloodSnapshot(
          { type: 'snapshot', reason: need.reason, run, offset, cols, rows },
          payload,
          isFlooding,
        );
      });
    } else if (session.holder) {
      session.holder.send('catch-up', { offset, scrollback }, undefined, sendCatchUp);
    } else if (session.isAlive) {
      session.waitForHolder().then(
        () => sendCatchUp(undefined),
        (error) => this.socket.fail(error),
      );
    } else {
      this.deps.journals.query(session.id, 'finalTerminal', { scrollback }).then(
        (final) =>
          sendCatchUp(
            final.offset === offset ? { ...final, kind: 'missed', payload: NO_BYTES } : { ...final, kind: 'snapshot' },
          ),
        (error) => this.socket.fail(error),
      );
    }
  }
}
