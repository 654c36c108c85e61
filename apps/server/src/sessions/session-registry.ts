import { EventEmitter } from 'node:events';
import { basename } from 'node:path';
import { withUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { displayName, type NewSession } from '@roam/protocol/schemas';
import { DEFAULT_SIZE } from '@roam/protocol/terminal';
import { creatorEnvironment, inheritedVariables } from '../host/environment.ts';
import { accountEnvironment } from '../host/login-shell.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import { resolveUserPath } from '../platform/folders.ts';
import { firstFree, newId, onlyMatch } from '../platform/ids.ts';
import { type LaunchSpec, ManagedSession, type SessionDeps } from './managed-session.ts';

/** At start-up the server waits this long for holders to greet. A frozen holder is connected later, when it answers. */
const RECOVERY_MS = 2000;

/** The start of an id that is this long is hardly ever the start of a name by chance. */
const DELIBERATE_ID_LENGTH = 4;

/** A shorter prefix that fits both an id and another session's name matches both, so that neither is chosen by mistake. */
function matchPrefix(sessions: ManagedSession[], prefix: string): ManagedSession[] {
  if (prefix === '') return [];
  const byId = sessions.filter(({ id }) => id.startsWith(prefix));
  if (byId.length > 0 && prefix.length >= DELIBERATE_ID_LENGTH) return byId;
  return sessions.filter(({ id, name }) => id.startsWith(prefix) || name.startsWith(prefix));
}

interface Events {
  added: [session: ManagedSession];
  /** Something has called the session's `markChanged`. */
  changed: [session: ManagedSession];
  removed: [session: ManagedSession];
}

/** All sessions of this home. */
export class SessionRegistry extends EventEmitter<Events> {
  private readonly byId = new Map<string, ManagedSession>();
  private readonly deps: SessionDeps;

  constructor(deps: SessionDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    for (const record of deps.table.all()) this.add(record);
  }

  /** Connects to the holders that an earlier server left running. */
  async recover(): Promise<void> {
    const { clock, log } = this.deps;
    const recoveries = this.all().map((session) =>
      session.recover().catch((err) => log.error({ err, session: session.id }, 'could not recover a session')),
    );
    await clock.waitAtMost(RECOVERY_MS, Promise.all(recoveries));
  }

  /** For a server that is stopping. The sessions' programs keep running. */
  disconnect(): void {
    for (const session of this.all()) session.disconnect();
  }

  /** Oldest first. */
  all(): ManagedSession[] {
    return [...this.byId.values()];
  }

  get(id: string): ManagedSession | undefined {
    return this.byId.get(id);
  }

  /**
   * Finds a session by its id, its name, or a prefix of either. A prefix, and the close name that an error suggests,
   * come only from the sessions that pass `isVisible`.
   */
  find(reference: string, isVisible: (session: ManagedSession) => boolean = () => true): ManagedSession {
    const exact = this.get(reference) ?? this.all().find(({ name }) => name === reference);
    if (exact) return exact;
    const visible = this.all().filter(isVisible);
    return onlyMatch('session', matchPrefix(visible, reference), reference, visible);
  }

  /** Like `find`, but refuses a prefix of a name. Repeating `roam rm api` must not go on to remove "api-2". */
  findToDelete(reference: string): ManagedSession {
    const session = this.find(reference);
    if (session.name === reference || session.id.startsWith(reference)) return session;
    throw new RoamError(
      'unknown-session',
      `No session has the id or name "${reference}".`,
      `Did you mean "${session.name}"? To remove a session, give its full name or its id.`,
    );
  }

  /** Calls back for each existing session now, and later for each new one. */
  onEach(visit: (session: ManagedSession) => void): void {
    for (const session of this.all()) visit(session);
    this.on('added', visit);
  }

  /** Creates and starts a plain session. `inTransaction` runs in the transaction that stores the session. */
  async create(
    request: NewSession,
    defaultName?: string,
    inTransaction?: (id: string) => void,
  ): Promise<ManagedSession> {
    const account = accountEnvironment();
    // A session that only runs a login shell needs no more than the account's variables: it reads its own start-up files.
    const env =
      request.env || request.command || request.shellLine
        ? await creatorEnvironment(request)
        : withUmask(inheritedVariables(account), request.umask);
    const command = request.command ?? [
      env.SHELL || account.SHELL,
      ...(request.shellLine ? ['-c', request.shellLine] : ['-l']),
    ];
    const record = this.draft({ ...request, command, env }, defaultName ?? basename(command[0] ?? ''));
    // The record is stored before the program starts, so that no program ever runs without a record.
    const session = this.store(record, () => inTransaction?.(record.id));
    await session.start(request.palette);
    return session;
  }

  /** Checks that the session could start, and returns its record without storing it. */
  draft({ command, env, name, group, size, ...request }: NewSession & LaunchSpec, defaultName: string): SessionRecord {
    this.checkSessionLimit();
    const cwd = resolveUserPath(request.cwd ?? '');
    this.deps.host.checkLaunch({ command, cwd, env });
    if (name) this.checkNameIsFree(name);
    return {
      id: newId(),
      name: name ?? this.freeName(defaultName),
      command,
      cwd,
      group: group ?? null,
      env,
      ...(size ?? DEFAULT_SIZE),
      run: 1,
      stopRequested: false,
      exitCode: null,
      createdAt: this.deps.clock.nowIso(),
      endedAt: null,
      pinned: false,
      dormant: null,
    };
  }

  /** Throws if `max_sessions` is reached. Waking an idle agent skips this check, so that its messages still arrive. */
  checkSessionLimit(): void {
    const limit = this.deps.settings.config.max_sessions;
    if (this.all().filter(({ isAlive, record }) => isAlive || record.dormant === 'queued').length < limit) return;
    const remedy = {
      cli: 'Stop one, or raise `max_sessions` in config.toml and run `roam restart`.',
      web: "Stop one, or raise `max_sessions` in config.toml on the server's machine and restart roam.",
    };
    throw new RoamError('limit-reached', `${limit} sessions are running or queued already.`, remedy);
  }

  /** Stores the record, in one transaction with whatever `inTransaction` writes. */
  store(record: SessionRecord, inTransaction: () => void): ManagedSession {
    this.deps.table.atomically(() => {
      this.deps.table.save(record);
      inTransaction();
    });
    const session = this.add(record);
    this.emit('added', session);
    return session;
  }

  /** A valid name that no session has, as close to `wanted` as possible. */
  freeName(wanted: string): string {
    const valid = displayName.safeParse(wanted.slice(0, 100)).data ?? 'session';
    const taken = new Set(this.all().map((session) => session.name));
    return firstFree(valid, (name) => taken.has(name));
  }

  rename(session: ManagedSession, name: string): void {
    if (name !== session.name) this.checkNameIsFree(name);
    session.update({ name });
  }

  private add(record: SessionRecord): ManagedSession {
    const session = new ManagedSession(record, this.deps);
    this.byId.set(session.id, session);
    session.on('changed', () => this.emit('changed', session));
    session.on('removed', () => {
      this.byId.delete(session.id);
      this.emit('removed', session);
    });
    return session;
  }

  private checkNameIsFree(name: string): void {
    const other = this.all().find((session) => session.name === name || session.id === name);
    if (!other) return;
    throw new RoamError(
      'name-taken',
      `The session ${other.id} already goes by "${name}".`,
      'Choose another name, or rename or remove that session.',
    );
  }
}
