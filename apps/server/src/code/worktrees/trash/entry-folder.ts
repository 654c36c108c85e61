// One entry of the trash, on disk: NAME/entry.json describes it, and NAME/files holds the files.
// It needs no database, so it outlasts the loss of one, and can be read by hand.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import { type DropReason, type FileSet, trashEntrySchema } from '@roam/protocol/trash';
import * as z from 'zod';
import type { Item } from './eviction.ts';
import { copyOnly, deleteAllBut, deleteTree, entriesOf, statOf, toRaw, toText, whileWritable } from './files.ts';

const MAX_LISTED_PATHS = 20;

const recordSchema = trashEntrySchema.omit({ name: true, expiresAt: true }).extend({
  /** Set until the entry is complete: the raw paths that it is to hold. */
  pending: z.array(z.string()).optional(),
});
type EntryRecord = z.infer<typeof recordSchema>;

const totalOf = (items: Pick<FileSet, 'files' | 'bytes'>[]) => ({
  files: items.reduce((sum, { files }) => sum + files, 0),
  bytes: items.reduce((sum, { bytes }) => sum + bytes, 0),
});

export class EntryFolder {
  readonly name: string;
  /** A raw path. */
  readonly files: string;
  record: EntryRecord;
  private readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
    this.name = basename(folder);
    this.files = toRaw(join(folder, 'files'));
    this.record = this.read();
  }

  /**
   * Takes these paths of a worktree. One rename moves the whole worktree here, so a crash finds each file either still
   * in place or in the trash. From another file system they are copied, and the worktree is left as it is.
   */
  static async create(folder: string, worktree: string, paths: string[], origin: Pick<EntryRecord, 'repo' | 'path'>) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const entry = new EntryFolder(folder);
    const [files, partial] = [join(folder, 'files'), join(folder, 'partial')];
    try {
      const listed = paths.slice(0, MAX_LISTED_PATHS).map(toText);
      await entry.update({ ...origin, removedAt: new Date().toISOString(), paths: listed, pending: paths });
      await rename(worktree, files).catch(async (error) => {
        if (errorCode(error) !== 'EXDEV') throw error;
        await copyOnly(toRaw(worktree), toRaw(partial), paths);
        await rename(partial, files);
      });
    } catch (error) {
      await entry.delete();
      throw error;
    }
    return entry;
  }

  /** Completes an entry, or deletes one whose files never arrived. It can be run again after a crash. */
  async complete(): Promise<void> {
    if (!(await statOf(this.files))) return this.delete();
    // The count may be out of date after a drop that was cut short, and a damaged record has none.
    if (!this.record.pending) return this.record.dropped || !this.record.path ? this.recount() : undefined;
    await deleteAllBut(this.files, this.record.pending);
    await this.update({ pending: undefined, ...totalOf(await this.items()) });
  }

  /** Brings the record up to date after some files have left. */
  async recount(): Promise<void> {
    const paths: string[] = [];
    for (const path of this.record.paths) if (await statOf(join(this.files, toRaw(path)))) paths.push(path);
    await this.update({ ...totalOf(await this.items()), paths });
  }

  async items(folder = ''): Promise<Item[]> {
    const entries = await entriesOf(join(this.files, folder));
    if (!entries) return [{ entry: this.name, path: folder, files: 1, bytes: 0 }];
    const found = await Promise.all(
      entries.map(async ({ name, isFolder }) => {
        const item = { entry: this.name, path: join(folder, name) };
        if (!isFolder) {
          const stats = await statOf(join(this.files, item.path)).catch(() => undefined);
          return { ...item, files: 1, bytes: stats?.size ?? 0 };
        }
        const inner = await this.items(item.path);
        return name === '.git' ? { ...item, ...totalOf(inner) } : inner;
      }),
    );
    return found.flat();
  }

  /** Deletes items to make room, and gives what it deleted. */
  async drop(items: Item[], reason: DropReason): Promise<FileSet> {
    const { dropped: earlier } = this.record;
    const setOf = (some: Item[]) => ({
      ...totalOf(some),
      paths: some.slice(0, MAX_LISTED_PATHS).map(({ path }) => toText(path)),
    });
    const withEarlier = (set: FileSet) => {
      const paths = [...(earlier?.paths ?? []), ...set.paths].slice(0, MAX_LISTED_PATHS);
      return set.files === 0 ? earlier : { ...totalOf([earlier ?? [], set].flat()), paths, reason };
    };
    // Noted first, in case of a crash, though a full disk may have no room for the note until afterwards.
    await this.update({ dropped: withEarlier(setOf(items)) }).catch(() => {});

    const deleted: Item[] = [];
    for (const item of items) {
      const path = join(this.files, item.path);
      // A file that belongs to another user may have to stay.
      await whileWritable(dirname(path), () => deleteTree(path)).then(
        () => deleted.push(item),
        () => {},
      );
    }
    this.record.dropped = withEarlier(setOf(deleted));
    await this.recount();
    return setOf(deleted);
  }

  /** The record goes last, so that files which cannot be deleted stay listed. */
  async delete(): Promise<void> {
    await deleteTree(this.files);
    await deleteTree(toRaw(this.folder));
  }

  private get recordFile(): string {
    return join(this.folder, 'entry.json');
  }

  private read(): EntryRecord {
    try {
      return recordSchema.parse(JSON.parse(readFileSync(this.recordFile, 'utf8')));
    } catch {
      // Without its record, an entry can still be restored to a folder that the user names.
      const removedAt = (existsSync(this.folder) ? statSync(this.folder).mtime : new Date()).toISOString();
      return { repo: '', path: '', removedAt, files: 0, bytes: 0, paths: [], dropped: null };
    }
  }

  private async update(change: Partial<EntryRecord>): Promise<void> {
    this.record = { ...this.record, ...change };
    await writeFile(`${this.recordFile}.new`, JSON.stringify(this.record), { flush: true });
    await rename(`${this.recordFile}.new`, this.recordFile);
  }
}
