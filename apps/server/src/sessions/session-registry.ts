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
import type { ArchivedEntry } from './session-table.ts';

/** At start-up the server waits this long for holders to greet. A frozen holder is connected later, when it answers. */
const RECOVERY_MS = 2000;

/** The start of an id that is this long is hardly ever the start of a name by chance. */
const DELIBERATE_ID_LENGTH = 4;

/** A prefix is compared with at most this many archived sessions, since each of them has to be loaded. */
const MAX_PREFIX_MATCHES = 10;

/** A shorter prefix that fits both an id and another session's name matches both, so that neither is chosen by mistake. */
export function matchPrefix<Item extends { id: string; name: string }>(sessions: Item[], prefix: string): Item[] {
  if (prefix === '') return [];
  const byId = sessions.filter(({ id }) => id.startsWith(prefix));
  if (byId.length > 0 && prefix.length >= DELIBERATE_ID_LENGTH) return byId;
  return sessions.filter(({ id, name }) => id.startsWith(prefix) || name.startsWith(prefix));
}

interface Events {
  /** A `ManagedSession` has been made: for a new or unarchived session, or because an archived session was asked for. */
  loaded: [session: ManagedSession];
  /** A new session has been stored. */
  added: [session: ManagedSession];
  /** Something has called the `markChanged` of a listed session. */
  changed: [session: ManagedSession];
  /** The session has left `all()`, because it was archived or removed. One of the next two events follows. */
  unlisted: [session: ManagedSession];
  archived: [session: ManagedSession];
  /** The session has been deleted for good. It may have been an archived session. */
  removed: [session: ManagedSession];
  unarchived: [session: ManagedSession];
}

/**
 * All sessions of this home. A session that is not archived is _listed_, and is always in memory. An archived session is
 * loaded when it is asked for, and stays in memory only while something uses it.
 */
export class SessionRegistry extends EventEmitter<Events> {
  private readonly byId = new Map<string, ManagedSession>();
  private readonly loadedArchived = new Map<string, WeakRef<ManagedSession>>();
  private readonly unloading = new FinalizationRegistry<string>((id) => {
    if (!this.loadedArchived.get(id)?.deref()) this.loadedArchived.delete(id);
  });
  private readonly deps: SessionDeps;

  constructor(deps: SessionDeps) {
    super();
    this.setMaxListeners(0);
    this.deps = deps;
    for (const record of deps.table.listed()) this.add(record);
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
    for (const loaded of this.loadedArchived.values()) loaded.deref()?.disconnect();
  }

  /** The listed sessions, oldest first. */
  all(): ManagedSession[] {
    return [...this.byId.values()];
  }

  /** Returns a listed session. To the callers of this, an archived session is the same as a removed one. */
  get(id: string): ManagedSession | undefined {
    return this.byId.get(id);
  }

  /** Lists the archived sessions without loading them. The one that was archived last comes first. */
  archived(): ArchivedEntry[] {
    return this.deps.table.archived();
  }

  /** Returns a session whether it is archived or not. */
  load(id: string): ManagedSession | undefined {
    return this.get(id) ?? this.loadedArchived.get(id)?.deref() ?? this.loadArchived(id);
  }

  /** Whether a session, archived or not, has this id. It loads nothing. */
  exists(id: string): boolean {
    return this.byId.has(id) || this.deps.table.idOf(id) === id;
  }

  /** Whether any session, archived or not, is in this group. */
  hasGroup(group: string): boolean {
    return this.deps.table.hasGroup(group);
  }

  /**
   * Finds a session by its id, its name, or a prefix of either. A prefix, and the close name that an error suggests,
   * come only from the sessions that pass `isVisible`. A prefix means an archived session only if it fits no listed one.
   */
  find(reference: string, isVisible: (session: ManagedSession) => boolean = () => true): ManagedSession {
    const exact = this.get(reference) ?? this.findExactly(reference);
    if (exact) return exact;
    const visible = this.all().filter(isVisible);
    const listed = matchPrefix(visible, reference);
    const matches = listed.length > 0 ? listed : this.matchArchived(reference).filter(isVisible);
    return onlyMatch('session', matches, reference, visible);
  }

  /** Like `find`, but refuses a prefix of a name. Repeating `roam rm api` must not go on to remove "api-2". */
  findToDelete(reference: string): ManagedSession {
    const session = this.find(reference);
    // Nobody sees an archived session's id in the list, so a short prefix would fit it only by chance.
    const isDeliberate = !session.isArchived || reference.length >= DELIBERATE_ID_LENGTH;
    if (session.name === reference || (session.id.startsWith(reference) && isDeliberate)) return session;
    throw new RoamError(
      'unknown-session',
      `No session has the id or name "${reference}".`,
      `Did you mean "${session.name}"? To remove or archive a session, give its full name or its id.`,
    );
  }

  /**
   * Calls back for each listed session now, and later for each session that is loaded. That may be an archived session,
   * for which the callback must start nothing, and must keep its state in a `WeakMap`.
   */
  onEach(visit: (session: ManagedSession) => void): void {
    for (const session of this.all()) visit(session);
    this.on('loaded', visit);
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
      archivedAt: null,
    };
  }

  get isFull(): boolean {
    const counted = this.all().filter(({ isAlive, record }) => isAlive || record.dormant === 'queued');
    return counted.length >= this.deps.settings.config.max_sessions;
  }

  /** Throws if `max_sessions` is reached. Waking an idle agent skips this check, so that its messages still arrive. */
  checkSessionLimit(): void {
    const limit = this.deps.settings.config.max_sessions;
    if (!this.isFull) return;
    const remedy = {
      cli: 'Stop one, or raise `max_sessions` in config.toml and run `roam restart`.',
      web: "Stop one, or raise `max_sessions` in config.toml on the server's machine and restart roam.",
    };
    throw new RoamError('limit-reached', `${limit} sessions are running or queued already.`, remedy);
  }

  /** Stores the record, in one transaction with whatever `inTransaction` writes. `move` is for a session that arrives. */
  store(record: SessionRecord, inTransaction: () => void, move: ManagedSession['move'] = null): ManagedSession {
    this.takeName(record.name, () => {
      this.deps.table.save(record);
      inTransaction();
    });
    const session = this.add(record);
    session.move = move;
    this.emit('loaded', session);
    this.emit('added', session);
    return session;
  }

  /** A valid name that no session has, archived or not, as close to `wanted` as possible. */
  freeName(wanted: string): string {
    const valid = displayName.safeParse(wanted.slice(0, 100)).data ?? 'session';
    const taken = new Set(this.all().map((session) => session.name));
    return firstFree(valid, (name) => taken.has(name) || this.deps.table.idOf(name) !== undefined);
  }

  rename(session: ManagedSession, name: string): void {
    if (name === session.name) return;
    this.checkNameIsFree(name);
    this.takeName(name, () => session.update({ name }));
  }

  /** Runs `store` in a transaction. An archived session that has the name gives it up, and gets its id as a suffix. */
  private takeName(name: string, store: () => void): void {
    const { table } = this.deps;
    const other = this.findExactly(name);
    const renamed = other?.isArchived && { ...other.record, name: this.freeName(`${name.slice(0, 80)}-${other.id}`) };
    table.atomically(() => {
      if (renamed) table.save(renamed);
      store();
    });
    if (renamed) other.update(renamed);
  }

  private findExactly(reference: string): ManagedSession | undefined {
    // A listed session's name may be newer than the stored one, if the disk is full.
    const listed = this.all().find(({ id, name }) => name === reference || id === reference);
    const id = listed ? undefined : this.deps.table.idOf(reference);
    return id === undefined || this.byId.has(id) ? listed : this.load(id);
  }

  private matchArchived(prefix: string): ManagedSession[] {
    const ids = prefix === '' ? [] : this.deps.table.idsWithPrefix(prefix, MAX_PREFIX_MATCHES);
    return matchPrefix(
      ids.filter((id) => !this.byId.has(id)).flatMap((id) => this.load(id) ?? []),
      prefix,
    );
  }

  private add(record: SessionRecord): ManagedSession {
    const session = new ManagedSession(record, this.deps);
    this.byId.set(session.id, session);
    session.on('changed', () => this.emit('changed', session));
    const unlist = (event: 'removed' | 'archived') => {
      this.byId.delete(session.id);
      this.emit('unlisted', session);
      this.emit(event, session);
    };
    session.on('removed', () => unlist('removed')).on('replaced', () => unlist('archived'));
    return session;
  }

  private loadArchived(id: string): ManagedSession | undefined {
    const record = this.deps.table.getArchived(id);
    if (!record) return undefined;
    const session = new ManagedSession(record, this.deps);
    this.loadedArchived.set(id, new WeakRef(session));
    this.unloading.register(session, id);
    session.on('removed', () => {
      this.loadedArchived.delete(id);
      this.emit('removed', session);
    });
    session.on('replaced', () => this.relist(session.record));
    this.emit('loaded', session);
    return session;
  }

  private relist(record: SessionRecord): void {
    this.loadedArchived.delete(record.id);
    const younger = this.all().filter((other) => other.record.createdAt > record.createdAt);
    const session = this.add(record);
    // A map keeps the order of insertion, so the younger sessions go in again.
    for (const other of younger) {
      this.byId.delete(other.id);
      this.byId.set(other.id, other);
    }
    this.emit('loaded', session);
    this.emit('unarchived', session);
    session.markChanged();
  }

  private checkNameIsFree(name: string): void {
    const other = this.findExactly(name);
    if (!other || (other.isArchived && other.id !== name)) return;
    throw new RoamError(
      'name-taken',
      `The session ${other.id} already goes by "${name}".`,
      'Choose another name, or rename or remove that session.',
    );
  }
}
