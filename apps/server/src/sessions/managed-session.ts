import { EventEmitter, setMaxListeners } from 'node:events';
import { historyLimitBytes } from '@roam/home/config';
import { splitUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import type { HolderNotice } from '@roam/protocol/holder';
import { isInTransit } from '@roam/protocol/machine-text';
import type { AttachedClient, Session } from '@roam/protocol/schemas';
import type { ExitEvent, JournalEnd, SessionEvent } from '@roam/protocol/session-events';
import type { Palette } from '@roam/protocol/terminal';
import pLimit from 'p-limit';
import type { Screen, ScreenFormat } from '../history/jobs.ts';
import type { Journals } from '../history/journals.ts';
import { withLaunchVariables } from '../host/environment.ts';
import type { Holder, Reply } from '../host/holders/holder.ts';
import { holderSilentError } from '../host/holders/holder-link.ts';
import type { Host } from '../host/host.ts';
import type { Clock } from '../platform/clock.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import type { Logger } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { waitUntil } from '../platform/wait-until.ts';
import {
  holderUnreachableError,
  reconnectAfterMoveError,
  serverStoppingError,
  sessionAliveError,
  sessionArchivedError,
  sessionMovingError,
  sessionRemovedError,
  sessionUnarchivedError,
} from './errors.ts';
import { HolderConnection } from './holder-connection.ts';
import type { SessionTable } from './session-table.ts';

/** The command and environment of one launch: those in the session's record, plus hooks and a token for an agent. */
export type LaunchSpec = Pick<SessionRecord, 'command' | 'env'>;

export interface LaunchOptions {
  palette?: Palette;
  /** An agent starts a new conversation instead of resuming its last. */
  fresh?: boolean;
}

/** What is stored in one transaction with the fact that a session has been archived or unarchived. */
type ArchiveChange = Partial<SessionRecord> & { inTransaction?(): void };

export interface SessionDeps {
  host: Host;
  journals: Journals;
  table: SessionTable;
  settings: Settings;
  clock: Clock;
  log: Logger;
  /** Runs before an existing session is started, and before its folder is checked. It can restore that folder. */
  prepareLaunch(session: ManagedSession): Promise<void>;
  /** Decides what to run when an existing session is started. */
  buildLaunchSpec(session: ManagedSession, options: LaunchOptions): Promise<LaunchSpec>;
}

interface Events {
  /** See `markChanged`. */
  changed: [];
  /** The server has connected to the holder: after a launch, or after losing the connection. */
  connected: [];
  /** Output or a resize from the holder, for attached clients. */
  stream: [notice: HolderNotice, payload: Uint8Array];
  event: [event: SessionEvent];
  /** The screen has changed since a `look` request that asked to be notified. */
  'screen-changed': [];
  ended: [];
  removed: [];
  /** Emitted at the end of the transaction that archives or unarchives the session. */
  replacing: [];
  /** The session has been archived or unarchived. The registry replaces this object. */
  replaced: [];
}

/** How long a holder gets to greet, or to report the end of a program that was killed. */
const HOLDER_TIMEOUT_MS = 10_000;

const EMPTY_JOURNAL: JournalEnd = { offset: 0, row: 0, event: 0 };

/** The server's side of one session: its record, the connection to its holder, and starting, stopping and removing it. */
export class ManagedSession extends EventEmitter<Events> {
  record: SessionRecord;
  attached: AttachedClient[] = [];
  /** True from the moment that a removal starts to delete the session's files. */
  isBeingRemoved = false;
  /** Set on both of its machines while the agent moves. */
  move: Session['move'] = null;

  private connection: HolderConnection | undefined;
  private isDisconnected = false;
  private readonly removal = new AbortController();
  private readonly lifecycleLock = pLimit(1);
  private readonly deps: SessionDeps;

  constructor(record: SessionRecord, deps: SessionDeps) {
    super();
    setMaxListeners(0, this, this.removal.signal);
    this.record = record;
    this.deps = deps;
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

  /** Whether the program runs, or roam will start it by itself when it is needed. */
  get isAliveOrDormant(): boolean {
    return this.isAlive || this.record.dormant !== null;
  }

  get isArchived(): boolean {
    return this.record.archivedAt !== null;
  }

  /** Once a move has stopped waiting, only that move may start, stop or change the session. */
  get isFrozen(): boolean {
    return isInTransit(this);
  }

  /**
   * Aborts when the session has been removed, and also when it has been archived or unarchived, since a new object then
   * stands for it. The signal's reason is the error that says which.
   */
  get removed(): AbortSignal {
    return this.removal.signal;
  }

  get holder(): Holder | undefined {
    return this.connection?.holder;
  }

  get pid(): number | undefined {
    return this.connection?.pid;
  }

  get isUnreachable(): boolean {
    return this.connection?.isUnreachable ?? false;
  }

  /** Any module that owns a fact about this session calls this after the fact has changed. Clients then get the new view. */
  markChanged(): void {
    if (!this.removed.aborted && !this.isDisconnected) this.emit('changed');
  }

  /** Stores the change before applying it, so that nobody sees a change that a crash could undo. */
  update(change: Partial<SessionRecord>): void {
    this.refuseIfFrozen();
    this.store(change);
  }

  /** Call this before any change that the move's other machine would never hear of. */
  refuseIfFrozen(): void {
    if (this.move && this.isFrozen) throw sessionMovingError(this.name, this.move.to);
  }

  setMove(move: Session['move']): void {
    this.move = move;
    this.markChanged();
  }

  /** Like `update`, but keeps the change in memory if the write fails. Use it for what has already happened. */
  updateBestEffort(change: Partial<SessionRecord>): void {
    if (this.removed.aborted || this.isDisconnected || this.isArchived) return;
    this.record = { ...this.record, ...change };
    try {
      this.deps.table.save(this.record);
    } catch (err) {
      this.deps.log.error({ err, session: this.id }, 'could not store a change');
    }
    this.markChanged();
  }

  setAttached(clients: AttachedClient[]): void {
    this.attached = clients;
    this.markChanged();
  }

  /** Connects to the holder that an earlier server left running, and finishes any stop that that server had begun. */
  async recover(): Promise<void> {
    if (!this.isAlive) return;
    await this.inOrder(() => this.connect());
    const { stopRequested, dormant } = this.record;
    if (stopRequested)
      this.inOrder(() => this.endProcesses(dormant)).catch((err) =>
        this.deps.log.error({ err }, 'could not finish a stop'),
      );
  }

  /** Starts the first run of a plain session. */
  start(palette: Palette | undefined): Promise<void> {
    return this.exclusively(() => this.launch(this.record, EMPTY_JOURNAL, palette));
  }

  respawn(options: LaunchOptions = {}): Promise<void> {
    return this.exclusively(async () => {
      if (this.isAlive)
        throw sessionAliveError(this.name, { cli: 'Stop it first, with `roam stop`.', web: 'Stop it first.' });
      await this.launchNextRun(options);
    });
  }

  /** Starts a dormant session. Does nothing if, by its turn, the session has been started or stopped by someone else. */
  wake(options: LaunchOptions = {}): Promise<void> {
    return this.inOrder(async () => {
      if (this.record.dormant && !this.isAlive && !this.isFrozen) await this.launchNextRun(options);
    });
  }

  /** Starts a session whose server was killed between storing it and launching it. */
  startIfNeverRun(): Promise<void> {
    return this.exclusively(async () => {
      const { clock, journals } = this.deps;
      const { createdAt, exitCode, stopRequested, dormant } = this.record;
      if (this.isAlive || exitCode !== null || stopRequested || dormant) return;
      // After a power cut, an empty event log does not prove that nothing ran.
      if (!clock.isBeforeBoot(createdAt) && !journals.lastEvent(this.id)) await this.launchNextRun({});
    });
  }

  /** Pass `dormant` when roam stops the session for its own reasons, and will start it again. A frozen session keeps its record. */
  stop(dormant: SessionRecord['dormant'] = null): Promise<void> {
    return this.inOrder(() => this.endProcesses(this.isFrozen ? this.record.dormant : dormant)).catch((error) => {
      // Its move has removed it meanwhile, so it runs here no more.
      if (!this.isFrozen || !this.removed.aborted) throw error;
    });
  }

  /** Stops the session, and keeps it from being started or removed until `step` is done. */
  whileStopped(dormant: SessionRecord['dormant'], step: () => Promise<void>): Promise<void> {
    return this.exclusively(async () => {
      if (this.isArchived) throw sessionArchivedError(this.name);
      await this.endProcesses(dormant);
      await step();
    });
  }

  /** `cleanUp` runs once all of the session's processes have ended. If it throws, the session is not removed. */
  remove(stopIfAlive: boolean, cleanUp: () => Promise<void>): Promise<void> {
    return this.exclusively(async () => {
      if (this.isAlive && !stopIfAlive)
        throw sessionAliveError(this.name, { cli: 'Stop it first, or use `roam rm --force`.', web: 'Stop it first.' });
      await this.erase(cleanUp, sessionRemovedError(this.name));
    });
  }

  /** The next three are for a move, and so work on a frozen session. `freeze` runs once no other start or stop is under way. */
  stopForMove(freeze?: () => void): Promise<void> {
    return this.inOrder(async () => {
      freeze?.();
      const { dormant, stopRequested } = this.record;
      await this.endProcesses(dormant ?? (this.isAlive && !stopRequested ? 'idle' : null));
    });
  }

  startForMove(): Promise<void> {
    return this.inOrder(() => this.launchNextRun({}));
  }

  /** Deletes this machine's copy of a session that another machine has. */
  removeForMove(cleanUp: () => Promise<void>): Promise<void> {
    return this.inOrder(() => this.erase(cleanUp, reconnectAfterMoveError()));
  }

  /** Like `remove`, but keeps the session's files and rows. Does nothing if the session is archived already. */
  archive(stopIfAlive: boolean, cleanUp: () => Promise<ArchiveChange>): Promise<void> {
    return this.exclusively(async () => {
      if (this.isArchived) return;
      if (this.isAlive && !stopIfAlive) {
        const remedy = { cli: 'Stop it first, or use `roam archive --force`.', web: 'Stop it first.' };
        throw sessionAliveError(this.name, remedy);
      }
      await this.endProcesses(null);
      this.replace(await cleanUp(), this.deps.clock.nowIso(), sessionArchivedError(this.name));
    });
  }

  /** For an archived session. It is listed again at the moment when `restore` calls `relist`. */
  unarchive(restore: (relist: (change: ArchiveChange) => void) => Promise<void>): Promise<void> {
    return this.exclusively(() => restore((change) => this.replace(change, null, sessionUnarchivedError(this.name))));
  }

  /** For a server that is stopping. The program keeps running, and this object does nothing more. */
  disconnect(): void {
    this.isDisconnected = true;
    this.connection?.close();
  }

  /** Returns the holder, after waiting for a reconnection if necessary. Returns undefined if the session has ended. */
  async waitForHolder(): Promise<Holder | undefined> {
    await this.waitForConnection();
    if (this.isUnreachable) throw holderUnreachableError(this.name);
    return this.holder;
  }

  /** A snapshot of the screen without scrollback. It comes from the journal if there is no holder to ask. */
  async snapshot(): Promise<Reply<'snapshot'>> {
    const holder = this.isUnreachable ? undefined : await this.waitForHolder();
    const live = await holder?.request('snapshot', { scrollback: 0 });
    return live ?? this.deps.journals.query(this.id, 'finalTerminal', { scrollback: 0 });
  }

  async screen(look: ScreenFormat): Promise<Screen> {
    const { payload, cols, rows } = await this.snapshot();
    return this.deps.journals.screen(payload, { cols, rows }, look);
  }

  /** Resolves once all output so far is in the journal. If the holder is frozen, callers read what it has already written. */
  async flush(): Promise<void> {
    await this.holder?.request('flush', {}).catch(() => {});
  }

  private store(change: Partial<SessionRecord>): void {
    this.removed.throwIfAborted();
    const record = { ...this.record, ...change };
    this.deps.table.save(record);
    this.record = record;
    this.markChanged();
  }

  private async erase(cleanUp: () => Promise<void>, reason: RoamError): Promise<void> {
    await this.endProcesses(null);
    await cleanUp();
    // The files go first. That frees disk space which the database may need, and never leaves a journal without a row.
    this.isBeingRemoved = true;
    try {
      await this.deps.host.removeFolder(this.id);
      this.deps.table.remove(this.id);
    } catch (error) {
      this.isBeingRemoved = false;
      throw error;
    }
    this.removal.abort(reason);
    this.emit('removed');
  }

  /** Like `inOrder`, but refuses if the session is frozen by then. */
  private exclusively(step: () => Promise<void>): Promise<void> {
    return this.inOrder(() => {
      this.refuseIfFrozen();
      return step();
    });
  }

  /** Runs starts, stops and the removal one at a time. */
  private inOrder(step: () => Promise<void>): Promise<void> {
    return this.lifecycleLock(() => {
      this.removed.throwIfAborted();
      if (this.isDisconnected) throw serverStoppingError();
      return step();
    });
  }

  private replace({ inTransaction, ...change }: ArchiveChange, archivedAt: string | null, reason: RoamError): void {
    const { table } = this.deps;
    const record = { ...this.record, ...change, archivedAt, dormant: null };
    table.atomically(() => {
      table.save(record);
      inTransaction?.();
      this.emit('replacing');
    });
    this.record = record;
    this.removal.abort(reason);
    this.emit('replaced');
  }

  private async launchNextRun(options: LaunchOptions): Promise<void> {
    const { host, journals, prepareLaunch, buildLaunchSpec } = this.deps;
    const { run } = this.record;
    if (this.isArchived) throw sessionArchivedError(this.name);
    await prepareLaunch(this);
    host.checkLaunch(this.record);
    // A process that the last run left behind, such as a dev server, would otherwise run twice.
    if (run > 0) await host.endProcesses(this.id, undefined);
    const journalEnd = run > 0 ? await journals.query(this.id, 'journalEnd', {}) : EMPTY_JOURNAL;
    const spec = await buildLaunchSpec(this, options);
    this.store({ run: run + 1, endedAt: null, exitCode: null, stopRequested: false, dormant: null });
    await this.launch(spec, journalEnd, options.palette);
  }

  private async launch(spec: LaunchSpec, resume: JournalEnd, palette: Palette | undefined): Promise<void> {
    const { host, settings } = this.deps;
    const { id, run, cwd, cols, rows } = this.record;
    const homeRoot = settings.home.root;
    const { env, umask } = splitUmask(withLaunchVariables(spec.env, id, cwd, homeRoot));
    const terminal = { size: { cols, rows }, palette, resume, historyLimitBytes: historyLimitBytes(settings.config) };
    try {
      await host.launch(id, { run, command: spec.command, cwd, env, umask, ...terminal });
    } finally {
      // If the launch failed, this finds no holder and marks the session as ended.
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
    if (this.isAliveOrDormant) this.updateBestEffort({ stopRequested: true, dormant });
    await this.deps.host.endProcesses(this.id, this.pid);
    await this.waitUntil(() => !this.isAlive);
  }

  /** Resolves once the holder has greeted, or is known to be gone or to have no socket. */
  private async connect(): Promise<void> {
    if (this.isDisconnected) throw serverStoppingError();
    this.connection = new HolderConnection(
      this.id,
      {
        onConnected: () => {
          this.markChanged();
          this.emit('connected');
        },
        onUnreachable: () => this.markChanged(),
        onNotice: (notice, payload) => this.receive(notice, payload),
        onGone: () => this.endFromJournal(),
        onError: (err) => this.deps.log.error({ err, session: this.id }, 'could not reach a holder'),
      },
      this.deps,
    );
    await this.connection.open();
    await this.waitForConnection();
  }

  private receive(notice: HolderNotice, payload: Uint8Array): void {
    if (notice.type === 'hello' || notice.type === 'resized') {
      // A resize is not worth a write. The holder knows the size while it runs, and the record is stored when it ends.
      this.record = { ...this.record, cols: notice.cols, rows: notice.rows };
    }
    if (notice.type === 'hello') {
      // After a restore or a rebuild, the stored run number may be lower than the holder's. The holder's is right.
      if (notice.run > this.record.run) this.updateBestEffort({ run: notice.run });
      if (notice.exit) this.end(notice.exit);
    } else if (notice.type === 'event') {
      this.emit('event', notice.event);
      if (notice.event.type === 'exit') this.end(notice.event);
    } else if (notice.type === 'stirred') {
      this.emit('screen-changed');
    } else {
      if (notice.type === 'resized') this.markChanged();
      this.emit('stream', notice, payload);
    }
  }

  /** The holder has gone. If it exited normally, the last event in its journal says how the program ended. */
  private endFromJournal(): void {
    const last = this.deps.journals.lastEvent(this.id);
    const exit = last?.type === 'exit' && last.run >= this.record.run ? last : undefined;
    if (exit) this.record = { ...this.record, run: exit.run };
    this.end(exit);
  }

  /** `exit` is undefined if the holder was killed, or lost in a reboot. */
  private end(exit: ExitEvent | undefined): void {
    this.connection?.finish();
    const endedAt = new Date(exit?.time ?? this.deps.clock.now()).toISOString();
    this.updateBestEffort({ exitCode: exit?.code ?? null, endedAt });
    this.emit('ended');
  }

  private waitForConnection(): Promise<void> {
    return this.waitUntil(() => !this.isAlive || this.holder !== undefined || this.isUnreachable);
  }

  private async waitUntil(isDone: () => boolean): Promise<void> {
    if (!(await waitUntil(this.deps.clock, this, HOLDER_TIMEOUT_MS, isDone))) throw holderSilentError();
  }
}
