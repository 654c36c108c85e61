import { EventEmitter } from 'node:events';
import { basename } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { withUmask } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { label, type NewSession } from '@roam/protocol/schemas';
import { DEFAULT_SIZE } from '@roam/protocol/terminal';
import { creatorEnvironment, inheritedVariables } from '../host/environment.ts';
import { folderFrom } from '../host/folders.ts';
import { accountEnvironment } from '../host/login-shell.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import { firstFree, newId, resolveReference } from '../platform/references.ts';
import { type Extension, type Outfit, Supervised, type Supervision } from './managed-session.ts';

/** The server waits this long for holders to greet before it opens. One that is frozen catches up later. */
const RECOVERY_MS = 2000;

/** Every session of this home. */
export class Sessions extends EventEmitter<{
  added: [session: Supervised];
  changed: [session: Supervised];
  removed: [id: string];
}> {
  /** How many may be running or queued. */
  limit = () => Number.POSITIVE_INFINITY;

  private readonly byId = new Map<string, Supervised>();
  private readonly parts: Supervision;

  constructor(parts: Omit<Supervision, 'extensions'>) {
    super();
    this.setMaxListeners(0);
    this.parts = { ...parts, extensions: [] };
    for (const record of parts.table.all()) this.add(new Supervised(record, this.parts));
  }

  async recover(): Promise<void> {
    const recoveries = this.all().map((session) =>
      session
        .recover()
        .catch((err) => this.parts.log.error({ err, session: session.id }, 'could not recover a session')),
    );
    await Promise.race([Promise.all(recoveries), delay(RECOVERY_MS)]);
  }

  all(): Supervised[] {
    return [...this.byId.values()];
  }

  /** Calls back for each session that there is, and each that is added. */
  onEach(visit: (session: Supervised) => void): void {
    for (const session of this.all()) visit(session);
    this.on('added', visit);
  }

  find(reference: string): Supervised {
    return this.byId.get(reference) ?? resolveReference('session', this.all(), reference);
  }

  extend(extension: Extension): void {
    this.parts.extensions.push(extension);
  }

  /** `alongside` runs in the transaction that stores the session. */
  async create(request: NewSession, stem?: string, alongside?: (id: string) => void): Promise<Supervised> {
    const account = accountEnvironment();
    // A login shell reads its start-up files by itself.
    const env =
      request.env || request.command || request.shellLine
        ? await creatorEnvironment(request)
        : withUmask(inheritedVariables(account), request.umask);
    const command = request.command ?? [
      env.SHELL || account.SHELL,
      ...(request.shellLine ? ['-c', request.shellLine] : ['-l']),
    ];
    const record = this.draft({ ...request, command, env }, stem ?? basename(command[0] ?? ''));
    // Stored before it runs, so that no program is ever alive without a record.
    const session = this.store(record, () => alongside?.(record.id));
    await session.start(request.palette);
    return session;
  }

  /** Checks that the session could run, and makes its record. With no name given it is named after `stem`. */
  draft({ command, env, name, group, size, ...request }: NewSession & Outfit, stem: string): SessionRecord {
    this.checkRoom();
    const cwd = folderFrom(request.cwd ?? '');
    this.parts.host.check({ command, cwd, env });
    if (name) this.checkNameIsFree(name);
    return {
      ...{ id: newId(), name: name ?? this.freeName(stem), command, cwd, group: group ?? null, env },
      ...(size ?? DEFAULT_SIZE),
      ...{ run: 1, stopRequested: false, exitCode: null, createdAt: new Date().toISOString(), endedAt: null },
      ...{ pinned: false, dormant: null },
    };
  }

  /** An agent that resumes is not held to this, so that no message is stranded. */
  checkRoom(): void {
    const most = this.limit();
    if (this.all().filter(({ isAlive, record }) => isAlive || record.dormant === 'queued').length < most) return;
    const remedy = 'Stop one, or raise `max_sessions` in config.toml and run `roam restart`.';
    throw new RoamError('limit-reached', `${most} sessions are running or queued already.`, remedy);
  }

  /** Stores the record and what `alongside` writes, all or nothing. */
  store(record: SessionRecord, alongside: () => void): Supervised {
    this.parts.table.atomically(() => {
      this.parts.table.save(record);
      alongside();
    });
    const session = this.add(new Supervised(record, this.parts));
    this.emit('added', session);
    return session;
  }

  freeName(wanted: string): string {
    const stem = label.safeParse(wanted.slice(0, 100)).data ?? 'session';
    const taken = new Set(this.all().map((session) => session.name));
    return firstFree(stem, (name) => taken.has(name));
  }

  rename(session: Supervised, name: string): void {
    if (name !== session.name) this.checkNameIsFree(name);
    session.update({ name });
  }

  private add(session: Supervised): Supervised {
    this.byId.set(session.id, session);
    session.on('changed', () => this.byId.has(session.id) && this.emit('changed', session));
    session.on('removed', () => {
      this.byId.delete(session.id);
      this.emit('removed', session.id);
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
