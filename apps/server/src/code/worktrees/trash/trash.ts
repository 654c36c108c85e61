import { EventEmitter } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { errorMessage, RoamError } from '@roam/protocol/errors';
import { MIB } from '@roam/protocol/limits';
import { didYouMean } from '@roam/protocol/near-match';
import type { DropReason, TrashEntry } from '@roam/protocol/trash';
import { droppedLine, pluralize, TRASH_DAYS } from '@roam/protocol/work-text';
import pLimit from 'p-limit';
import type { Clock } from '../../../platform/clock.ts';
import { realFolder } from '../../../platform/folders.ts';
import { firstFree } from '../../../platform/ids.ts';
import type { Logger } from '../../../platform/log.ts';
import { shortenList } from '../../../platform/shorten-list.ts';
import { EntryFolder } from './entry-folder.ts';
import { chooseEvictions, type TrashItem } from './eviction.ts';
import { moveContents, toRaw, toText } from './files.ts';

const KEEP_MS = TRASH_DAYS * 86_400_000;

/**
 * However low the disk is, the trash keeps this much of its smallest files, since deleting them would free almost
 * nothing.
 */
const ALWAYS_KEPT_BYTES = MIB;

export interface TrashDeps {
  folder: string;
  limitBytes(): number;
  clock: Clock;
  log: Pick<Logger, 'info' | 'warn' | 'error'>;
}

/**
 * Keeps the ignored files of removed worktrees for a while. If it deletes any early, it emits `dropped` with a message
 * for the owner.
 */
export class Trash extends EventEmitter<{ dropped: [text: string] }> {
  private readonly withLock = pLimit(1);
  private readonly deps: TrashDeps;

  constructor(deps: TrashDeps) {
    super();
    this.deps = deps;
  }

  /** Lists the entries, newest first. */
  list(): TrashEntry[] {
    return this.entries()
      .map((entry) => this.describe(entry))
      .sort((a, b) => b.removedAt.localeCompare(a.removedAt));
  }

  get(name: string): TrashEntry {
    return this.describe(this.find(name));
  }

  /** Whether an entry has this path, which is relative to the top of its worktree. */
  has(name: string, path: string): boolean {
    return existsSync(join(this.deps.folder, name, 'files', path));
  }

  /** Moves these raw paths out of a worktree that is about to be deleted. If this throws, the worktree is unchanged. */
  add(worktree: string, paths: string[], { name, repo }: { name: string; repo: string }): Promise<TrashEntry> {
    return this.withLock(async () => {
      const { folder, log } = this.deps;
      const freeName = firstFree(name, (other) => existsSync(join(folder, other)));
      // A path inside the home is stored as a relative path, so that it stays correct if the home is moved.
      const path = worktree.startsWith(`${this.home}/`) ? relative(this.home, worktree) : worktree;
      const entry = await EntryFolder.create(join(folder, freeName), worktree, paths, {
        repo,
        path,
        removedAt: this.deps.clock.nowIso(),
      });
      log.info({ entry: freeName, worktree }, "moved a worktree's ignored files to the trash");
      await entry
        .complete()
        .then(() => this.shrinkTo(this.deps.limitBytes(), 'size-limit'))
        .catch((err) => log.error({ err }, 'could not tidy the trash'));
      return this.get(freeName);
    });
  }

  /** Moves an entry's files into an existing folder, and returns how many there were. It never overwrites a file. */
  restore(name: string, to: string): Promise<number> {
    return this.withLock(async () => {
      const entry = this.find(name);
      await entry.complete();
      const { files } = entry.record;
      const remedy = {
        cli: `Restore the rest to another folder: \`roam trash restore ${name} --to DIR\`.`,
        web: 'Restore the rest to another folder.',
      };
      const unmoved = await moveContents(entry.files, toRaw(to)).catch(async (error) => {
        await entry.recount();
        throw new RoamError('bad-request', `Could not restore everything to ${to} (${errorMessage(error)}).`, remedy);
      });
      if (unmoved.length === 0) return entry.delete().then(() => files);
      await entry.recount();
      const restored = pluralize(files - entry.record.files, 'file');
      const cause = `Restored ${restored} to ${to}. These stay in the trash:`;
      const lines = unmoved.map(({ path, failure = 'it exists there already' }) => `${toText(path)} (${failure})`);
      throw new RoamError('conflicts', cause, remedy, shortenList(lines));
    });
  }

  /** Deletes the named entry, or all entries, and returns what was deleted. */
  empty(name?: string): Promise<TrashEntry[]> {
    return this.withLock(async () => {
      const entries = name === undefined ? this.entries() : [this.find(name)];
      const failures: string[] = [];
      for (const entry of entries) await entry.delete().catch((error) => failures.push(errorMessage(error)));
      if (failures.length === 0) return entries.map((entry) => this.describe(entry));
      const remedy = `They may belong to another user, as a container's files do. Delete them from ${this.deps.folder}.`;
      throw new RoamError('refused', 'Some files could not be deleted:', remedy, shortenList(failures));
    });
  }

  /** Completes the entries that a crash interrupted, deletes expired entries, and applies the size limit. */
  tidy(): Promise<void> {
    const { log } = this.deps;
    return this.withLock(async () => {
      for (const entry of this.entries()) {
        const isExpired = Date.parse(this.describe(entry).expiresAt) <= this.deps.clock.now();
        await (isExpired ? entry.delete() : entry.complete()).catch((err) =>
          log.error({ err, entry: entry.name }, 'could not tidy an entry of the trash'),
        );
      }
      if (this.bytes > 0) await this.shrinkTo(this.deps.limitBytes(), 'size-limit');
    });
  }

  /**
   * Deletes files to free disk space. `getShortageBytes` is called once the lock is held, so that its answer is
   * current.
   */
  makeRoom(getShortageBytes: () => number): Promise<void> {
    return this.withLock(() => this.shrinkTo(Math.max(this.bytes - getShortageBytes(), ALWAYS_KEPT_BYTES), 'low-disk'));
  }

  private async shrinkTo(budgetBytes: number, reason: DropReason): Promise<void> {
    if (this.bytes <= budgetBytes) return;
    const entries = this.entries().filter(({ record }) => !record.pending);
    const items: TrashItem[][] = [];
    for (const entry of entries) items.push(await entry.listItems());
    const chosen = new Set(chooseEvictions(items.flat(), budgetBytes));

    const lines: string[] = [];
    for (const [index, entry] of entries.entries()) {
      const own = (items[index] ?? []).filter((item) => chosen.has(item)).sort((a, b) => b.bytes - a.bytes);
      if (own.length === 0) continue;
      const deleted = await entry.drop(own, reason);
      if (deleted.files > 0) lines.push(droppedLine(entry.name, { ...deleted, reason }));
    }
    if (lines.length === 0) return;
    this.deps.log.warn({ reason }, lines.join(' '));
    this.emit('dropped', lines.join('\n'));
  }

  private get bytes(): number {
    return this.entries().reduce((sum, { record }) => sum + record.bytes, 0);
  }

  private get home(): string {
    return realFolder(dirname(this.deps.folder));
  }

  private entries(): EntryFolder[] {
    const { folder } = this.deps;
    const found = existsSync(`${folder}/`) ? readdirSync(folder, { withFileTypes: true }) : [];
    return found.filter((entry) => entry.isDirectory()).map(({ name }) => new EntryFolder(join(folder, name)));
  }

  private find(name: string): EntryFolder {
    const entries = this.entries();
    const entry = entries.find((other) => other.name === name);
    if (entry) return entry;
    const names = entries.map((other) => other.name);
    const remedy = {
      cli: `${didYouMean(name, names)}\`roam trash\` lists what is in the trash.`,
      web: 'The Trash, in the Settings menu, lists what is left.',
    };
    throw new RoamError('unknown-trash', `The trash has nothing named "${name}".`, remedy);
  }

  private describe({ name, record: { pending: _, ...record } }: EntryFolder): TrashEntry {
    const expiresAt = new Date(Date.parse(record.removedAt) + KEEP_MS).toISOString();
    return { name, ...record, path: record.path && resolve(this.home, record.path), expiresAt };
  }
}
