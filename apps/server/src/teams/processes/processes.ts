import { EventEmitter, once } from 'node:events';
import { splitUmask } from '@roam/home/umask';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import type { NewProcess, Output, OutputQuery, Process } from '@roam/protocol/processes';
import type { ProcessExit } from '@roam/protocol/runner';
import type { Session } from '@roam/protocol/schemas';
import { isResting } from '@roam/protocol/session-view';
import type { Occupants } from '../../agents/agent-registry.ts';
import type { Inbox } from '../../agents/inbox/inbox.ts';
import type { Occupant } from '../../agents/session-agent.ts';
import { portsOf } from '../../host/ports.ts';
import type { Runner, Runners } from '../../host/runners.ts';
import type { Database } from '../../platform/database/database.ts';
import type { KillRequest, ProcessRecord } from '../../platform/database/records/team.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import { planProcess } from './plan.ts';
import { statusOf } from './record.ts';
import { resultOf, TAIL_BYTES } from './result.ts';

/** For each owner: how many may run at once, and how many that have ended are kept with their logs. */
const MAX_RUNNING = 20;
const MAX_ENDED = 50;

/** Longer than a runner takes to start, or to kill. */
const RUNNER_MS = 15_000;
const RETRY_MS = 2000;

export interface ProcessParts {
  database: Database;
  sessions: Sessions;
  occupants: Occupants;
  inbox: Inbox;
  settings: Settings;
  runners: Runners;
  onFault(error: unknown): void;
}

/** Every background process. Each has a runner of its own, and its end is told to its owner once. */
export class Processes extends EventEmitter<{ changed: [] }> {
  private readonly byId = new Map<string, ProcessRecord>();
  /** Those with no `exit` yet, and their runners once these have greeted. */
  private readonly live = new Map<string, Runner | undefined>();
  private readonly table: KeyedTable<ProcessRecord>;
  private readonly parts: ProcessParts;

  constructor(parts: ProcessParts) {
    super();
    this.setMaxListeners(0);
    this.parts = parts;
    this.table = keyedTable(parts.database, 'processes');
    for (const record of this.table.all()) {
      this.byId.set(record.id, record);
      if (!record.exit) this.live.set(record.id, undefined);
    }
    parts.sessions.extend({
      describe: (session) => this.describeOwner(session),
      release: async ({ id }) => void (await Promise.all(this.of(id).map((record) => this.silence(record)))),
    });
    parts.sessions.on('removed', () => this.forgetOrphans());
  }

  /** Those that ended while no server ran are told of together, and in their order. */
  recover(): void {
    const { runners } = this.parts;
    for (const record of this.running()) this.copy(record);
    const found = this.running().map(({ id }) => ({ id, exit: runners.storedExit(id) }));
    for (const { id, exit } of found.sort((a, b) => (a.exit?.time ?? 0) - (b.exit?.time ?? 0))) {
      if (exit) this.settle(id, exit);
      else this.follow(id);
    }
    this.forgetOrphans();
  }

  /** Oldest first. */
  all(): ProcessRecord[] {
    return [...this.byId.values()];
  }

  private running(): ProcessRecord[] {
    return [...this.live.keys()].flatMap((id) => this.byId.get(id) ?? []);
  }

  async start(request: NewProcess, owner: Occupant | undefined): Promise<ProcessRecord> {
    const { settings, runners } = this.parts;
    const { record, env } = await planProcess(request, owner, settings.home.root);
    const { id, command, cwd, sessionId } = record;
    if (this.of(sessionId).filter(({ exit }) => !exit).length >= MAX_RUNNING)
      throw new RoamError(
        'limit-reached',
        `Its owner has ${MAX_RUNNING} processes running already.`,
        'Kill one, or let one end.',
      );

    // Stored before it runs, so that no process is ever alive without a record.
    this.table.set(id, record);
    this.live.set(id, undefined);
    this.keep(record);
    const limits = {
      logLimitBytes: settings.config.process_log_limit_mb * MIB,
      timeoutMs: parseDuration(record.timeout ?? ''),
    };
    try {
      await runners.launch({ id, command, cwd, ...splitUmask(env), ...limits });
    } finally {
      this.follow(id);
    }
    await this.until(() => this.live.get(id) !== undefined || !this.live.has(id));
    return this.byId.get(id) ?? record;
  }

  /** Of one that has ended, it ends what that left running. */
  async kill(id: string, killing: KillRequest): Promise<void> {
    const record = this.byId.get(id);
    if (!record || record.exit) return this.parts.runners.endTree(id);
    this.keep({ ...record, killing });
    this.live.get(id)?.kill();
    try {
      this.table.set(id, { ...record, killing });
    } catch (error) {
      this.parts.onFault(error);
    }
    await this.until(() => !this.live.has(id));
  }

  read({ id, exit }: ProcessRecord, query: OutputQuery): Output {
    return this.parts.runners.read(id, query, exit !== undefined);
  }

  async show({ id, ...known }: ProcessRecord): Promise<Process> {
    const process = this.describe(this.byId.get(id) ?? { id, ...known });
    return process.pid ? { ...process, ports: await portsOf(id, process.pid) } : process;
  }

  private of(sessionId: string | null): ProcessRecord[] {
    return this.all().filter((record) => record.sessionId === sessionId);
  }

  private ownerOf({ sessionId }: ProcessRecord): Occupant | undefined {
    return this.parts.occupants.get(sessionId ?? '');
  }

  private describe(record: ProcessRecord): Process {
    const { id, name, command, cwd, service, timeout, startedAt, exit } = record;
    const { logPath } = this.parts.runners;
    const owner = this.ownerOf(record)?.session;
    return {
      ...{ id, name, command, cwd, service, timeout, startedAt, status: statusOf(record), ports: [] },
      owner: owner ? { id: owner.id, name: owner.name } : null,
      pid: this.live.get(id)?.pid ?? null,
      exitCode: exit?.code ?? null,
      signal: exit?.signal ?? null,
      endedAt: exit ? new Date(exit.time).toISOString() : null,
      stdoutPath: logPath(id, 'stdout'),
      stderrPath: logPath(id, 'stderr'),
    };
  }

  private describeOwner(session: Session): Partial<Session> {
    const own = this.running().filter(({ sessionId }) => sessionId === session.id);
    const awaited = own.filter(({ service, wakes }) => wakes && !service).map(({ name }) => name);
    const isWaiting = awaited.length > 0 && isResting(session);
    return {
      processes: own.length,
      ...(isWaiting && { state: 'waiting', readyForReview: false, summary: `Waiting for ${awaited.join(', ')}` }),
    };
  }

  private keep(record: ProcessRecord): void {
    this.byId.set(record.id, record);
    this.copy(record);
    const owner = this.ownerOf(record);
    if (owner) this.parts.occupants.announce(owner);
    this.emit('changed');
  }

  private copy(record: ProcessRecord): void {
    try {
      this.parts.runners.copyRecord(record);
    } catch (error) {
      this.parts.onFault(error);
    }
  }

  private follow(id: string): void {
    const { runners, onFault } = this.parts;
    const onHello = (runner: Runner) => {
      this.live.set(id, runner);
      if (this.byId.get(id)?.killing) runner.kill();
      this.emit('changed');
    };
    runners
      .follow(id, onHello)
      .then(async (exit) => {
        // With its runner gone, nothing reads what it prints.
        if (!exit) await runners.endTree(id);
        this.settle(id, exit ?? { time: Date.now(), code: null, signal: null, isLost: true });
      })
      .catch(onFault);
  }

  private settle(id: string, exit: ProcessExit & { isLost?: boolean }): void {
    const { inbox, onFault } = this.parts;
    const record = { ...(this.byId.get(id) as ProcessRecord), exit };
    const owner = record.wakes && !(record.killing?.isSilent && exit.cause === 'killed') && this.ownerOf(record);
    const store = () => this.table.set(id, record);
    const tail = (stream: OutputQuery['stream']) => this.read(record, { stream, limit: TAIL_BYTES });
    try {
      if (owner) inbox.tell(owner, resultOf(this.describe(record), record.killing?.by, tail), store);
      else store();
    } catch (error) {
      onFault(error);
      // A full disk or a full inbox passes.
      if (owner) return void setTimeout(() => this.settle(id, exit), RETRY_MS);
    }
    this.live.delete(id);
    this.keep(record);
    const ended = this.of(record.sessionId).flatMap((other) => (other.exit ? { other, time: other.exit.time } : []));
    for (const { other } of ended.sort((a, b) => b.time - a.time).slice(MAX_ENDED)) this.forget(other).catch(onFault);
  }

  private silence({ id }: ProcessRecord): Promise<void> {
    return this.kill(id, { by: 'the removal of its session', isSilent: true });
  }

  private forgetOrphans(): void {
    for (const record of this.all().filter((one) => one.sessionId && !this.ownerOf(one)))
      this.forget(record).catch(this.parts.onFault);
  }

  private async forget(record: ProcessRecord): Promise<void> {
    await this.silence(record);
    this.byId.delete(record.id);
    this.emit('changed');
    await this.parts.runners.remove(record.id);
    this.table.delete(record.id);
  }

  private async until(isDone: () => boolean): Promise<void> {
    const signal = AbortSignal.timeout(RUNNER_MS);
    const silent = () =>
      new RoamError('timed-out', "The process's runner does not answer.", '`roam proc ls` shows how it stands.');
    while (!isDone()) await once(this, 'changed', { signal }).catch(() => Promise.reject(silent()));
  }
}
