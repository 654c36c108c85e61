import { EventEmitter, once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { splitUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import type { HolderNotice } from '@roam/protocol/holder';
import type { AttachedClient, Session } from '@roam/protocol/schemas';
import type { ExitEvent, JournalEnd, SessionEvent } from '@roam/protocol/session-events';
import type { Palette } from '@roam/protocol/terminal';
import type { FastifyBaseLogger } from 'fastify';
import type { Screen, ScreenLook } from '../history/jobs.ts';
import { withLaunchVariables } from '../host/environment.ts';
import { holderSilent } from '../host/holders/holder-link.ts';
import type { Holder, Reply, SessionHost } from '../host/holders/host.ts';
import { RECHECK_MS } from '../host/holders/reach.ts';
import { isBeforeBoot } from '../platform/boot-time.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import { describeRecord } from './describe.ts';
import type { SessionTable } from './session-table.ts';

/** What one launch runs, where that is more than the record says. */
export type Outfit = Pick<SessionRecord, 'command' | 'env'>;

export interface Relaunch {
  palette?: Palette;
  /** An agent begins a new conversation. */
  fresh?: boolean;
}

/** How another capability adds to sessions. */
export interface Extension {
  /** Gets the session as the extensions before it have left it. */
  describe(session: Session): Partial<Session> | undefined;
  /** Comes before a launch is checked. */
  prepare?(session: Supervised): Promise<void>;
  /** Comes in a removal, once the session's own tree has ended and before its worktree goes. */
  release?(session: Supervised): Promise<void>;
  /** Gets the launch as those before it have left it. */
  outfit?(session: Supervised, choices: Relaunch, outfit: Outfit): Promise<Outfit | undefined>;
}

export interface Supervision {
  extensions: Extension[];
  host: SessionHost;
  table: SessionTable;
  log: FastifyBaseLogger;
  homeRoot: string;
  historyLimitBytes: number;
  baseUrl(): string;
}

interface Events {
  /** Something in `describe()` is different. */
  changed: [];
  /** There is a new connection to a holder: of a new run, or of the same one again. */
  connected: [];
  stream: [notice: HolderNotice, payload: Uint8Array];
  event: [event: SessionEvent];
  /** The screen has changed since a `look` that asked to be told. */
  stirred: [];
  ended: [];
  removed: [];
}

/** How long a holder gets to greet, or to report the end of a program that is dead. */
const HOLDER_MS = 10_000;
const RECONNECT_MS = 50;

const UNREACHABLE = "It runs, but its holder's socket was deleted, so nothing can be typed into it.";
const UNREACHABLE_REMEDY = '`roam logs` shows its output, and `roam respawn --force` starts it again.';

const NEW_JOURNAL: JournalEnd = { offset: 0, row: 0, event: 0 };

/** The server's side of one session: its record, its holder while it has one, and the steps of its life. */
export class Supervised extends EventEmitter<Events> {
  record: SessionRecord;
  /** Set from the holder's greeting until the connection ends. */
  holder: Holder | undefined;
  /** Its program's, for as long as the holder vouches for it. */
  pid: number | undefined;

  /** Its files are being deleted, or have been. */
  isLeaving = false;

  /** Its holder runs, but has lost its socket and cannot make another. */
  private isUnreachable = false;
  private attached: AttachedClient[] = [];
  private steps: Promise<unknown> = Promise.resolve();
  private isRemoved = false;
  private readonly parts: Supervision;

  constructor(record: SessionRecord, parts: Supervision) {
    super();
    this.setMaxListeners(0);
    this.record = record;
    this.parts = parts;
  }

  get id(): string {
    return this.record.id;
  }

  get name(): string {
    return this.record.name;
  }

  get isAlive(): boolean {
    return this.record.endedAt === null;
  }

  get isAttached(): boolean {
    return this.attached.length > 0;
  }

  describe(): Session {
    const { id, pid, attached, parts } = this;
    const base = describeRecord(this.record, { url: `${parts.baseUrl()}/s/${id}`, pid, attached });
    if (this.isUnreachable) base.warnings.push(`${UNREACHABLE} ${UNREACHABLE_REMEDY}`);
    return parts.extensions.reduce((session, { describe }) => Object.assign(session, describe(session)), base);
  }

  /** Writes the change first, so that a change that is seen is one that lasts. */
  update(change: Partial<SessionRecord>): void {
    const record = { ...this.record, ...change };
    this.parts.table.save(record);
    this.record = record;
    this.emit('changed');
  }

  setAttached(clients: AttachedClient[]): void {
    this.attached = clients;
    this.emit('changed');
  }

  /** Finds the holder of a session that an earlier server left alive, and finishes a stop that it had begun. */
  async recover(): Promise<void> {
    if (!this.isAlive) return;
    await this.inTurn(() => this.connect());
    const { stopRequested, dormant } = this.record;
    if (stopRequested) this.stop(dormant).catch((err) => this.parts.log.error({ err }, 'could not finish a stop'));
  }

  start(palette: Palette | undefined): Promise<void> {
    return this.inTurn(() => this.launch(this.record, NEW_JOURNAL, palette));
  }

  respawn(choices: Relaunch = {}): Promise<void> {
    return this.inTurn(async () => {
      if (this.isAlive) {
        throw new RoamError(
          'session-alive',
          `The session "${this.name}" is still running.`,
          'Stop it first, with `roam stop`.',
        );
      }
      await this.relaunch(choices);
    });
  }

  /** Starts it if it is still dormant once the steps before this one are done. */
  wake(choices: Relaunch = {}): Promise<void> {
    return this.inTurn(async () => (this.record.dormant && !this.isAlive ? this.relaunch(choices) : undefined));
  }

  /** Starts a session whose server was killed between storing it and launching it. */
  startIfNeverRun(): Promise<void> {
    return this.inTurn(async () => {
      const { createdAt, exitCode, stopRequested, dormant } = this.record;
      if (this.isAlive || exitCode !== null || stopRequested || dormant) return;
      // After a power cut, an empty event log does not prove that nothing ran.
      if (!isBeforeBoot(createdAt) && !this.parts.host.lastEvent(this.id)) await this.relaunch({});
    });
  }

  /** With `dormant`, the stop is roam's own doing, and roam will undo it. */
  stop(dormant: SessionRecord['dormant'] = null): Promise<void> {
    return this.inTurn(() => this.endProcesses(dormant));
  }

  /** `release` runs once no process of the session is left. If it fails, the session stays. */
  remove(force: boolean, release: () => Promise<void>): Promise<void> {
    return this.inTurn(async () => {
      if (this.isAlive && !force) {
        throw new RoamError(
          'session-alive',
          `The session "${this.name}" is still running.`,
          'Stop it first, or use `roam rm --force`.',
        );
      }
      await this.endProcesses(null);
      for (const extension of this.parts.extensions) await extension.release?.(this);
      await release();
      // Files first: that frees the room which the database may need, and never strands a journal.
      this.isLeaving = true;
      try {
        await this.parts.host.remove(this.id);
        this.parts.table.remove(this.id);
      } catch (error) {
        this.isLeaving = false;
        throw error;
      }
      this.isRemoved = true;
      // Its clients now leave, and there is nothing left to describe to those who are last.
      this.removeAllListeners('changed');
      this.emit('removed');
    });
  }

  /** The holder of a living session, waited for if the server is between connections. */
  async reach(): Promise<Holder | undefined> {
    await this.until(() => !this.isAlive || this.holder !== undefined || this.isUnreachable);
    if (this.isUnreachable) throw new RoamError('refused', UNREACHABLE, UNREACHABLE_REMEDY);
    return this.holder;
  }

  /** Of the screen alone. */
  async snapshot(): Promise<Reply<'snapshot'>> {
    const live = this.isUnreachable ? undefined : await (await this.reach())?.request('snapshot', { scrollback: 0 });
    return live ?? this.parts.host.query(this.id, 'finalTerminal', { scrollback: 0 });
  }

  async screen(look: ScreenLook): Promise<Screen> {
    const { payload, cols, rows } = await this.snapshot();
    return this.parts.host.screen(payload, { cols, rows }, look);
  }

  /** Resolves once all output so far is in the journal. A frozen holder keeps nobody from what it has written. */
  async flush(): Promise<void> {
    await this.holder?.request('flush', {}).catch(() => {});
  }

  /** Runs the steps of a session's life one at a time. */
  private inTurn(step: () => Promise<void>): Promise<void> {
    const done = this.steps.then(() => {
      if (this.isRemoved)
        throw new RoamError(
          'unknown-session',
          `The session "${this.name}" was removed.`,
          '`roam ls` lists the others.',
        );
      return step();
    });
    this.steps = done.catch(() => {});
    return done;
  }

  private async relaunch(choices: Relaunch): Promise<void> {
    const { host, extensions } = this.parts;
    const { run } = this.record;
    for (const extension of extensions) await extension.prepare?.(this);
    host.check(this.record);
    // What the last run left behind would otherwise run twice.
    if (run > 0) await host.endProcesses(this.id, undefined);
    const resume = run > 0 ? await host.query(this.id, 'journalEnd', {}) : NEW_JOURNAL;
    let outfit: Outfit = this.record;
    for (const extension of extensions) outfit = (await extension.outfit?.(this, choices, outfit)) ?? outfit;
    this.update({ run: run + 1, endedAt: null, exitCode: null, stopRequested: false, dormant: null });
    await this.launch(outfit, resume, choices.palette);
  }

  private async launch({ command, env: own }: Outfit, resume: JournalEnd, palette: Palette | undefined): Promise<void> {
    const { host, homeRoot, historyLimitBytes } = this.parts;
    const { id, run, cwd, cols, rows } = this.record;
    const { env, umask } = splitUmask(withLaunchVariables(own, id, cwd, homeRoot));
    try {
      await host.launch(id, {
        run,
        command,
        cwd,
        env,
        umask,
        size: { cols, rows },
        palette,
        resume,
        historyLimitBytes,
      });
    } finally {
      await this.connect();
    }
    if (!this.isAlive && this.record.exitCode === null) {
      throw new RoamError(
        'launch-failed',
        "The session's holder process could not start.",
        `The reason is in sessions/${id}/holder.log, in ${homeRoot}.`,
      );
    }
  }

  private async endProcesses(dormant: SessionRecord['dormant']): Promise<void> {
    if (this.isAlive || this.record.dormant) this.note({ stopRequested: true, dormant });
    await this.parts.host.endProcesses(this.id, this.pid);
    await this.until(() => !this.isAlive);
  }

  /** Resolves once the holder has greeted, or is known to be gone or to have no socket. */
  private async connect(): Promise<void> {
    let { run } = this.record;
    let holder: Holder | undefined;
    const isCurrent = () => this.isAlive && this.record.run === run;
    const connectAfter = (ms: number) =>
      delay(ms)
        .then(() => (isCurrent() ? this.connect() : undefined))
        .catch((err) => this.parts.log.error({ err, session: this.id }, 'could not reach a holder'));

    const found = await this.parts.host.connect(this.id, {
      onNotice: (notice, payload) => {
        if (!isCurrent()) return;
        // A record that was restored or rebuilt may be of an earlier run than its holder.
        if (notice.type === 'hello' && notice.run > run) {
          run = notice.run;
          this.note({ run });
        }
        this.receive(holder, notice, payload);
      },
      onClose: () => {
        if (!isCurrent()) return;
        this.holder = undefined;
        this.pid = undefined;
        void connectAfter(RECONNECT_MS);
      },
    });
    if (!found) {
      const last = this.parts.host.lastEvent(this.id);
      const exit = last?.type === 'exit' && last.run >= run ? last : undefined;
      this.record = { ...this.record, run: exit?.run ?? run };
      this.end(exit);
    } else if ('programPid' in found) {
      this.pid = found.programPid;
      this.isUnreachable = true;
      this.emit('changed');
      void connectAfter(RECHECK_MS);
    } else {
      holder = found;
      await this.until(() => !this.isAlive || this.holder !== undefined || this.isUnreachable);
    }
  }

  private receive(holder: Holder | undefined, notice: HolderNotice, payload: Uint8Array): void {
    if (notice.type === 'hello' || notice.type === 'resized') {
      // The size is stored only at the end; until then the holder knows it.
      this.record = { ...this.record, cols: notice.cols, rows: notice.rows };
    }
    if (notice.type === 'hello' && notice.exit) {
      this.end(notice.exit);
    } else if (notice.type === 'hello') {
      this.holder = holder;
      this.isUnreachable = false;
      this.pid = notice.pid;
      this.emit('changed');
      this.emit('connected');
    } else if (notice.type === 'event') {
      this.emit('event', notice.event);
      if (notice.event.type === 'exit') this.end(notice.event);
    } else if (notice.type === 'stirred') {
      this.emit('stirred');
    } else {
      if (notice.type === 'resized') this.emit('changed');
      this.emit('stream', notice, payload);
    }
  }

  /** With no exit event, the holder was lost. */
  private end(exit: ExitEvent | undefined): void {
    this.holder = undefined;
    this.isUnreachable = false;
    this.pid = undefined;
    this.note({ exitCode: exit?.code ?? null, endedAt: new Date(exit?.time ?? Date.now()).toISOString() });
    this.emit('ended');
  }

  /** For what has happened, or must, whether or not the disk will take it. */
  note(change: Partial<SessionRecord>): void {
    try {
      this.update(change);
    } catch (err) {
      this.parts.log.error({ err, session: this.id }, 'could not store a change');
      this.record = { ...this.record, ...change };
      this.emit('changed');
    }
  }

  private async until(isDone: () => boolean): Promise<void> {
    if (isDone()) return;
    const signal = AbortSignal.timeout(HOLDER_MS);
    while (!isDone()) {
      await once(this, 'changed', { signal }).catch(() => Promise.reject(holderSilent()));
    }
  }
}
