import { EventEmitter } from 'node:events';
import { splitUmask } from '@roam/home/umask';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { NewProcess, Output, OutputQuery, Process } from '@roam/protocol/processes';
import type { AgentRegistry } from '../../agents/agent-registry.ts';
import type { Inbox } from '../../agents/inbox/inbox.ts';
import type { SessionAgent } from '../../agents/session-agent.ts';
import type { Host } from '../../host/host.ts';
import { listeningPorts } from '../../host/ports.ts';
import type { Runner, Runners } from '../../host/runners.ts';
import type { Clock } from '../../platform/clock.ts';
import type { Database } from '../../platform/database/database.ts';
import type { KillRequest, ProcessRecord } from '../../platform/database/records/team.ts';
import { type KeyedTable, keyedTable } from '../../platform/database/tables.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { formatExitNotice, TAIL_BYTES } from './exit-notice.ts';
import { planProcess } from './plan.ts';

/** For each owner: how many processes may run at once, and how many ended processes are kept with their logs. */
const MAX_RUNNING = 20;
const MAX_ENDED = 50;
/** This is longer than a runner takes to start its process, or to kill it. */
const RUNNER_TIMEOUT_MS = 15_000;
const NOTICE_RETRY_MS = 2000;

interface ProcessDeps {
  database: Database;
  agents: AgentRegistry;
  inbox: Inbox;
  settings: Settings;
  host: Host;
  runners: Runners;
  clock: Clock;
  onError: OnError;
}

type Exit = NonNullable<ProcessRecord['exit']>;

/** All background processes. A process's owner is the session that it was started for. An agent is told once when its process ends. */
export class Processes extends EventEmitter<{ changed: [] }> {
  private readonly byId = new Map<string, ProcessRecord>();
  /** The ids of each owner's processes. The key is null for processes that have no owner. */
  private readonly idsByOwner = new Map<string | null, Set<string>>();
  /** The runners that the server is connected to, by process id. */
  private readonly connected = new Map<string, Runner>();
  private readonly table: KeyedTable<ProcessRecord>;
  private readonly deps: ProcessDeps;

  constructor(deps: ProcessDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    this.table = keyedTable(deps.database, 'processes');
    for (const record of this.table.all()) this.remember(record);
    deps.agents.on('unlisted', ({ session }) => {
      for (const record of this.ownedBy(session.id)) this.delete(record).catch(deps.onError);
    });
  }

  /** Follows the running processes again. Those that ended while no server ran are reported in the order in which they ended. */
  recover(): void {
    const { runners, onError } = this.deps;
    const running = this.all().filter(({ exit }) => !exit);
    for (const record of running) this.copyRecord(record);
    const found = running.map(({ id }) => ({ id, exit: runners.storedExit(id) }));
    for (const { id, exit } of found.sort((a, b) => (a.exit?.time ?? 0) - (b.exit?.time ?? 0))) {
      if (exit) this.recordExit(id, exit);
      else this.follow(id);
    }
    for (const record of this.all()) if (record.sessionId && !this.ownerOf(record)) this.delete(record).catch(onError);
  }

  /** Oldest first. */
  all(): ProcessRecord[] {
    return [...this.byId.values()];
  }

  runningFor(sessionId: string | null): ProcessRecord[] {
    return this.ownedBy(sessionId).filter(({ exit }) => !exit);
  }

  /** The running processes whose end will wake this session's agent. A service is not expected to end, so it does not count. */
  awaitedBy(sessionId: string): ProcessRecord[] {
    return this.runningFor(sessionId).filter(({ service, wakes }) => wakes && !service);
  }

  /** `isForMove` lets a move start the services of the session that it has frozen. */
  async start(request: NewProcess, owner: SessionAgent | undefined, isForMove = false): Promise<ProcessRecord> {
    const { settings, runners } = this.deps;
    const { record, env } = await planProcess(this.deps, request, owner);
    const { id, command, cwd, sessionId } = record;
    owner?.session.removed.throwIfAborted();
    if (!isForMove) owner?.session.refuseIfFrozen();
    if (this.runningFor(sessionId).length >= MAX_RUNNING)
      throw new RoamError(
        'limit-reached',
        `${owner ? `"${owner.session.name}" has` : 'You have'} ${MAX_RUNNING} processes running already.`,
        'Kill one, or let one end.',
      );

    // The record is stored before the process starts, so that no process ever runs without a record.
    this.table.set(id, record);
    this.publish(record);
    const limits = {
      logLimitBytes: settings.config.process_log_limit_mb * MIB,
      timeoutMs: parseDuration(record.timeout ?? ''),
    };
    try {
      await runners.launch({ id, command, cwd, ...splitUmask(env), ...limits });
    } finally {
      this.follow(id);
    }
    await this.waitUntil(() => this.connected.has(id) || !this.isRunning(id));
    return this.byId.get(id) ?? record;
  }

  /** If the process has already ended, this ends whatever it left running. */
  async kill(id: string, killing: KillRequest): Promise<void> {
    const record = this.byId.get(id);
    if (!record || record.exit) return this.deps.runners.endTree(id);
    this.publish({ ...record, killing });
    this.connected.get(id)?.kill();
    try {
      this.table.set(id, { ...record, killing });
    } catch (error) {
      this.deps.onError(error);
    }
    await this.waitUntil(() => !this.isRunning(id));
  }

  /** Kills all processes of a session that is being removed, archived or moved. */
  async killOwnedBy(sessionId: string, by?: string): Promise<void> {
    await Promise.all(this.ownedBy(sessionId).map((record) => this.killSilently(record, by)));
  }

  readOutput({ id, exit }: ProcessRecord, query: OutputQuery): Output {
    return this.deps.runners.readOutput(id, query, exit !== undefined);
  }

  /** The process as clients see it now, with the ports that it listens on. */
  async describe(record: ProcessRecord): Promise<Process> {
    const process = this.describeWithoutPorts(this.byId.get(record.id) ?? record);
    return process.pid ? { ...process, ports: await listeningPorts(record.id, process.pid) } : process;
  }

  private describeWithoutPorts(record: ProcessRecord): Process {
    const { id, name, command, cwd, service, timeout, startedAt, exit } = record;
    const { logPath } = this.deps.runners;
    const owner = this.ownerOf(record)?.session;
    return {
      ...{ id, name, command, cwd, service, timeout, startedAt },
      machine: LOCAL_MACHINE,
      status: processStatus(record),
      ports: [],
      owner: owner ? { id: owner.id, name: owner.name } : null,
      pid: this.connected.get(id)?.pid ?? null,
      exitCode: exit?.code ?? null,
      signal: exit?.signal ?? null,
      endedAt: exit ? new Date(exit.time).toISOString() : null,
      stdoutPath: logPath(id, 'stdout'),
      stderrPath: logPath(id, 'stderr'),
    };
  }

  private isRunning(id: string): boolean {
    return this.byId.has(id) && !this.byId.get(id)?.exit;
  }

  private ownedBy(sessionId: string | null): ProcessRecord[] {
    return [...(this.idsByOwner.get(sessionId) ?? [])].flatMap((id) => this.byId.get(id) ?? []);
  }

  private ownerOf({ sessionId }: ProcessRecord): SessionAgent | undefined {
    return this.deps.agents.get(sessionId ?? '');
  }

  private remember(record: ProcessRecord): void {
    const { id, sessionId } = record;
    this.byId.set(id, record);
    this.idsByOwner.set(sessionId, (this.idsByOwner.get(sessionId) ?? new Set<string>()).add(id));
  }

  /** Takes a new or changed record, and tells clients. */
  private publish(record: ProcessRecord): void {
    this.remember(record);
    this.copyRecord(record);
    this.ownerOf(record)?.session.markChanged();
    this.emit('changed');
  }

  private copyRecord(record: ProcessRecord): void {
    try {
      this.deps.runners.copyRecord(record);
    } catch (error) {
      this.deps.onError(error);
    }
  }

  private follow(id: string): void {
    const { runners, clock, onError } = this.deps;
    const onConnect = (runner: Runner) => {
      this.connected.set(id, runner);
      if (this.byId.get(id)?.killing) runner.kill();
      this.emit('changed');
    };
    runners
      .follow(id, onConnect)
      .then(async (exit) => {
        // If the runner was lost, nothing reads the process's output any more, so end the process too.
        if (!exit) await runners.endTree(id);
        this.recordExit(id, exit ?? { time: clock.now(), code: null, signal: null, isLost: true });
      })
      .catch(onError);
  }

  /** Stores the exit in one transaction with the owner's notice, so that the owner is told exactly once. */
  private recordExit(id: string, exit: Exit): void {
    const { inbox, clock, onError } = this.deps;
    const record = { ...(this.byId.get(id) as ProcessRecord), exit };
    // A move tells the agent of all processes that were running when it froze the session.
    const isSilent = record.killing?.isSilent && (exit.cause === 'killed' || this.ownerOf(record)?.session.isFrozen);
    const owner = record.wakes && !isSilent ? this.ownerOf(record) : undefined;
    const store = () => this.table.set(id, record);
    const readTail = (stream: OutputQuery['stream']) => this.readOutput(record, { stream, limit: TAIL_BYTES });
    try {
      if (owner)
        inbox.sendNotice(
          owner,
          formatExitNotice(this.describeWithoutPorts(record), record.killing?.by, readTail),
          store,
        );
      else store();
    } catch (error) {
      if (!owner?.session.isFrozen) onError(error);
      // A full disk, a full inbox or a move is temporary, and the owner is waiting for this notice.
      if (owner) {
        clock.after(NOTICE_RETRY_MS, () => this.recordExit(id, exit));
        return;
      }
    }
    this.connected.delete(id);
    this.publish(record);
    this.deleteOldest(record.sessionId);
  }

  private deleteOldest(sessionId: string | null): void {
    const ended = this.ownedBy(sessionId).filter(({ exit }) => exit);
    const newestFirst = ended.sort((a, b) => (b.exit?.time ?? 0) - (a.exit?.time ?? 0));
    for (const record of newestFirst.slice(MAX_ENDED)) this.delete(record).catch(this.deps.onError);
  }

  private killSilently({ id }: ProcessRecord, by = 'the removal of its session'): Promise<void> {
    return this.kill(id, { by, isSilent: true });
  }

  private async delete(record: ProcessRecord): Promise<void> {
    const { id, sessionId } = record;
    await this.killSilently(record);
    this.byId.delete(id);
    const siblings = this.idsByOwner.get(sessionId);
    siblings?.delete(id);
    if (siblings?.size === 0) this.idsByOwner.delete(sessionId);
    this.emit('changed');
    await this.deps.runners.removeFolder(id);
    this.table.delete(id);
  }

  private async waitUntil(isDone: () => boolean): Promise<void> {
    if (await waitUntil(this.deps.clock, this, RUNNER_TIMEOUT_MS, isDone)) return;
    throw new RoamError('timed-out', "The process's runner does not answer.", {
      cli: '`roam proc ls` shows the status of the process.',
      web: 'Wait a moment, and check its status under Processes.',
    });
  }
}

function processStatus({ exit }: ProcessRecord): Process['status'] {
  if (!exit) return 'running';
  if (exit.isLost) return 'lost';
  return exit.cause ?? (exit.code === 0 ? 'completed' : 'failed');
}
