import { setTimeout as delay } from 'node:timers/promises';
import { AttachStream } from '@roam/client/attach-stream';
import type { IdleDetector } from '@roam/client/idle-detector';
import type { Connection } from '@roam/client/live-socket';
import { obstacleOf } from '@roam/dashboard/availability';
import { otherMachine } from '@roam/dashboard/machine-choice';
import { SESSION_VARIABLE } from '@roam/home/home';
import type { Shortcuts } from '@roam/home/shortcut';
import { toText } from '@roam/protocol/frames';
import { SCROLLBACK_ROWS } from '@roam/protocol/limits';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Person, Session } from '@roam/protocol/schemas';
import { recapLine } from '@roam/protocol/session-text';
import type { SnapshotHeader } from '@roam/protocol/sockets';
import type { InputKind } from '@roam/protocol/terminal';
import { keyPresses } from '@roam/terminal/key-presses';
import { Predictor } from '@roam/terminal/prediction/predictor';
import { quote } from 'shlex';
import { escapeControls } from '../output/print.ts';
import type { Server } from '../server/connect.ts';
import type { Display, ScreenSource } from './display.ts';
import { localFolderReport } from './local-folder.ts';
import type { Notices } from './notices.ts';
import { describePresenceChange } from './presence-notice.ts';
import type { Scrollback } from './scrollback.ts';
import type { UserTerminal } from './user-terminal.ts';
import { whereaboutsNotice } from './whereabouts-notice.ts';

/** How long to wait, when leaving, for the server to confirm the last keys and that the session was seen. */
const CONFIRM_MS = 1000;

const folderOf = ({ shell, cwd }: Session) => shell?.cwd ?? cwd;

/** What all the sessions of one `roam attach` share. */
export interface AttachContext {
  server: Server;
  terminal: UserTerminal;
  display: Display;
  notices: Notices;
  scrollback: Scrollback;
  idleDetector: IdleDetector;
  shortcuts: Shortcuts;
  readOnly: boolean | undefined;
}

export interface SessionListener {
  /** The first screen has been drawn. */
  onShown(): void;
  onChanged(session: Session): void;
  onExit(session: Session): void;
  /** The user pressed ← in an agent's empty input box. */
  onLeave(): void;
  onError(error: unknown): void;
}

/** One session while the user's terminal shows it: its stream, its input, and its notices. */
export class AttachedSession implements ScreenSource {
  session: Session;
  readonly predictor: Predictor | undefined;

  private present: Person[] | undefined;
  /** The session in the server's list, which says why its own socket fails. Undefined while the server is out of reach. */
  private listed: Session | undefined;
  private lastingNotice = '';
  private isReconnecting = false;
  private isConnected = false;
  private isRepainting = false;
  /** The terminal was resized, or an overlay was drawn by guesswork, while there was no connection. */
  private needsRepaint = false;
  private isLeft = false;
  /** Settles once the latest snapshot has been drawn, with the history before it. */
  private snapshotDrawn: Promise<void> = Promise.resolve();
  private markSeenRequest: Promise<unknown> | undefined;
  private cancelMarkSeen = () => {};
  private readonly stream: AttachStream;
  private readonly context: AttachContext;
  private readonly listener: SessionListener;

  constructor(context: AttachContext, session: Session, listener: SessionListener) {
    const { server, terminal, display, notices, scrollback } = context;
    this.context = context;
    this.session = session;
    this.listener = listener;
    this.listed = obstacleOf(session) ? session : undefined;
    this.predictor = this.isOnThisMachine ? undefined : new Predictor(() => void display.refresh());
    const hello = {
      kind: 'cli' as const,
      readOnly: context.readOnly,
      size: terminal.size,
      palette: terminal.palette,
      scrollback: { first: scrollback.rowsInSnapshot(session.id) ?? 0, later: 0, afterFlood: SCROLLBACK_ROWS },
      sshAgent: this.isOnThisMachine ? process.env.SSH_AUTH_SOCK : undefined,
      within: process.env[SESSION_VARIABLE],
    };
    this.stream = new AttachStream(server.transport, session.id, hello, {
      onSnapshot: (header, bytes, drawn) => {
        if (this.isLeft) return;
        this.needsRepaint = false;
        this.isRepainting = false;
        const drawing = display.snapshot(this, header, bytes);
        this.snapshotDrawn = drawing.catch(() => {});
        this.afterDrawing(drawing, drawn);
        if (header.reason === 'attach') drawing.then(listener.onShown, () => {});
      },
      onOutput: (bytes, drawn) => {
        if (this.isLeft) return;
        this.afterDrawing(display.output(bytes), drawn);
        // Repaint only after the missed output, so that the missed output reaches the user's scrollback.
        if (this.needsRepaint) this.repaint();
      },
      onSession: (latest) => this.isLeft || this.apply(latest),
      // Leaving cuts the history short, so the exit waits for it.
      onExit: (ended) => this.snapshotDrawn.then(() => this.isLeft || listener.onExit(ended)),
      onConnection: (connection) => this.isLeft || this.applyConnection(connection),
      onInputLost: (message) => notices.showBriefly(`roam: ${message}`),
      onLeave: () => this.isLeft || listener.onLeave(),
    });
    this.showStatus();
  }

  setListed(listed: Session | undefined): void {
    const wasAway = this.isAway;
    this.listed = listed;
    if (this.isLeft) return;
    if (wasAway && !this.isAway && !this.isConnected) this.stream.wake();
    this.showStatus();
  }

  input(kind: InputKind, bytes: Buffer): void {
    const { stream, predictor } = this;
    const { display } = this.context;
    // Keys would arrive too late to be safe. The notice says that they are not sent.
    if (this.isAway) return;
    let sent = kind === 'mouse' ? display.translateMouse(bytes) : bytes;
    // The last session may have asked for key releases. Any that are still on their way would be rubbish to this one.
    if (kind === 'key' && stream.offset === undefined)
      sent = Buffer.from(keyPresses(bytes.toString('latin1')).join(''), 'latin1');
    if (sent.length === 0) return;
    if (!predictor || kind === 'focus') {
      stream.input(kind, sent);
      return;
    }
    const wasTyped = new Promise<boolean>((resolve) =>
      stream.input(kind, sent, (outcome) => resolve(outcome === 'typed')),
    );
    display.predict(predictor, toText(sent), wasTyped).catch(this.listener.onError);
  }

  offerPalette(): void {
    const { palette } = this.context.terminal;
    if (palette) this.stream.offerPalette(palette);
  }

  offerSize(): void {
    this.stream.offerSize(this.context.terminal.size);
    // Always repaint. Even if the session keeps its size, this terminal has reflowed its own copy of the screen.
    this.isRepainting = false;
    this.repaint();
  }

  repaint(): boolean {
    this.needsRepaint = !this.isConnected;
    if (this.isConnected && !this.isRepainting) this.stream.repaint();
    this.isRepainting = this.isConnected;
    return this.isConnected;
  }

  history({ offset }: SnapshotHeader, inSnapshot: string): AsyncIterable<string> {
    return this.context.scrollback.lines(this.session, offset, inSnapshot);
  }

  skippedNote(): string {
    return `[roam: output was skipped here; \`roam logs ${escapeControls(quote(qualifiedName(this.session)))} --all\` has it]`;
  }

  /** Names the session's folder, for a program that does not report its own. */
  preamble(): string {
    return this.isOnThisMachine ? localFolderReport(folderOf(this.session)) : '';
  }

  /** Returns a line on what the agent has done since the user last left it, if it has done anything. */
  async recap(): Promise<string | undefined> {
    const params = { id: this.session.id };
    const recap = await this.context.server.api('GET /sessions/:id/recap', { params }).catch(() => undefined);
    return recap?.text ? recapLine(recap.since, recap.text, Date.now()) : undefined;
  }

  /** Stops drawing at once, and disconnects. Resolves with false if the last keys may not have arrived. */
  async leave(): Promise<boolean> {
    this.isLeft = true;
    this.cancelMarkSeen();
    this.predictor?.forget();
    const deadline = Date.now() + CONFIRM_MS;
    while (!this.stream.isInputConfirmed && Date.now() < deadline) await delay(10);
    const { isInputConfirmed } = this.stream;
    this.stream.close();
    // An exit that the user watched must not show as unseen.
    await Promise.race([this.markSeenRequest, delay(CONFIRM_MS)]);
    return isInputConfirmed;
  }

  private get isOnThisMachine(): boolean {
    return !this.context.server.login && !otherMachine(this.session.machine);
  }

  private get isAway(): boolean {
    return this.listed !== undefined && obstacleOf(this.listed) !== undefined;
  }

  /** Changes the lasting notice only when this session has something new to say, because others use it too. */
  private showStatus(): void {
    const { notices, shortcuts } = this.context;
    const text = whereaboutsNotice(this.listed, this.isReconnecting, shortcuts);
    if (text !== this.lastingNotice) notices.showLasting(text);
    this.lastingNotice = text;
  }

  private afterDrawing(drawing: Promise<void>, drawn: () => void): void {
    const { terminal, scrollback } = this.context;
    const { offset = 0 } = this.stream;
    drawing.then(() => {
      scrollback.printed[this.session.id] = offset;
      terminal.drawAcks.whenShown(drawn);
    }, this.listener.onError);
  }

  private apply(latest: Session): void {
    const { server, terminal, idleDetector, notices } = this.context;
    const guest = server.login?.guest;
    const change =
      !guest && latest.proposals > this.session.proposals
        ? `a guest proposes a message; see \`roam proposals ${quote(qualifiedName(latest))}\``
        : describePresenceChange(this.present, latest.present, guest?.id);
    if (change) notices.showBriefly(`roam: ${change}`);
    const hasMoved = folderOf(latest) !== folderOf(this.session);
    this.session = latest;
    if (hasMoved) terminal.draw(this.preamble());
    this.present = latest.present;
    this.cancelMarkSeen();
    if (latest.unseen) this.cancelMarkSeen = idleDetector.whenActive(() => this.markSeen());
    this.listener.onChanged(latest);
  }

  private markSeen(): void {
    const request = { params: { id: this.session.id }, body: { unseen: false } };
    this.markSeenRequest = this.context.server.api('PATCH /sessions/:id', request).catch(() => {});
  }

  private applyConnection(connection: Connection): void {
    this.isConnected = connection.state === 'live';
    this.isRepainting = false;
    this.predictor?.forget();
    this.isReconnecting = connection.state === 'reconnecting';
    this.needsRepaint ||= this.isReconnecting;
    this.showStatus();
    if (connection.state === 'refused') this.listener.onError(connection.error);
  }
}
