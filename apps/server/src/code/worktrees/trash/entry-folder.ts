// One entry of the trash on disk: NAME/entry.json describes it, and NAME/files holds the files. The trash does not use
// the database, so it survives the loss of the database and can be read by hand.

import { existsSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { errorCode } from '@roam/protocol/errors';
import { type DropReason, type FileSet, trashEntrySchema } from '@roam/protocol/trash';
import * as z from 'zod';
import type { TrashItem } from './eviction.ts';
import {
  copyOnly,
  deleteAllBut,
  deleteTree,
  lstatIfExists,
  readFolder,
  toRaw,
  toText,
  whileWritable,
} from './files.ts';

const MAX_LISTED_PATHS = 20;

const recordSchema = trashEntrySchema.omit({ name: true, expiresAt: true }).extend({
  /** The raw paths that the entry should keep. This is set only until `complete()` has deleted all other files. */
  pending: z.array(z.string()).optional(),
});
type EntryRecord = z.infer<typeof recordSchema>;

const totalOf = (sets: Pick<FileSet, 'files' | 'bytes'>[]) => ({
  files: sets.reduce((sum, { files }) => sum + files, 0),
  bytes: sets.reduce((sum, { bytes }) => sum + bytes, 0),
});

export class EntryFolder {
  readonly name: string;
  /** The raw path of the folder that holds the entry's files. */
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
   * Creates an entry for these paths of a worktree. A single rename moves the whole worktree here, so after a crash
   * each file is either still in place or in the trash. If the worktree is on another file system, the paths are copied
   * instead, and the worktree is left unchanged.
   */
  static async create(
    folder: string,
    worktree: string,
    paths: string[],
    origin: Pick<EntryRecord, 'repo' | 'path' | 'removedAt'>,
  ) {
    await mkdir(folder, { recursive: true, mode: 0o700 });
    const entry = new EntryFolder(folder);
    const [files, partial] = [join(folder, 'files'), join(folder, 'partial')];
    try {
      const listed = paths.slice(0, MAX_LISTED_PATHS).map(toText);
      await entry.update({ ...origin, paths: listed, pending: paths });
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

  /**
   * Deletes the files that the entry should not keep, or the whole entry if its files never arrived. It is safe to
   * repeat after a crash.
   */
  async complete(): Promise<void> {
    if (!(await lstatIfExists(this.files))) return this.delete();
    // Count again if a crash may have interrupted `drop()`, or if the record was damaged and so has no counts.
    if (!this.record.pending) return this.record.dropped || !this.record.path ? this.recount() : undefined;
    await deleteAllBut(this.files, this.record.pending);
    await this.update({ pending: undefined, ...totalOf(await this.listItems()) });
  }

  /** Updates the record's totals and paths after files were restored or deleted. */
  async recount(): Promise<void> {
    const paths: string[] = [];
    for (const path of this.record.paths) if (await lstatIfExists(join(this.files, toRaw(path)))) paths.push(path);
    await this.update({ ...totalOf(await this.listItems()), paths });
  }

  async listItems(folder = ''): Promise<TrashItem[]> {
    const entries = await readFolder(join(this.files, folder));
    if (!entries) return [{ entry: this.name, path: folder, files: 1, bytes: 0 }];
    const found = await Promise.all(
      entries.map(async ({ name, isFolder }) => {
        const item = { entry: this.name, path: join(folder, name) };
        if (!isFolder) {
          const stats = await lstatIfExists(join(this.files, item.path)).catch(() => undefined);
          return { ...item, files: 1, bytes: stats?.size ?? 0 };
        }
        const inner = await this.listItems(item.path);
        return name === '.git' ? { ...item, ...totalOf(inner) } : inner;
      }),
    );
    return found.flat();
  }

  /** Deletes items to make room, and returns what was deleted. */
  async drop(victims: TrashItem[], reason: DropReason): Promise<FileSet> {
    const { dropped: earlier } = this.record;
    const toFileSet = (subset: TrashItem[]) => ({
      ...totalOf(subset),
      paths: subset.slice(0, MAX_LISTED_PATHS).map(({ path }) => toText(path)),
    });
    const withEarlier = (set: FileSet) => {
      const paths = [...(earlier?.paths ?? []), ...set.paths].slice(0, MAX_LISTED_PATHS);
      return set.files === 0 ? earlier : { ...totalOf([earlier ?? [], set].flat()), paths, reason };
    };
    // Record the drop first, in case of a crash. On a full disk this write may fail, so it is repeated afterwards.
    await this.update({ dropped: withEarlier(toFileSet(victims)) }).catch(() => {});

    const deleted: TrashItem[] = [];
    for (const item of victims) {
      const path = join(this.files, item.path);
      // Deleting can fail for a file that belongs to another user. That file stays.
      await whileWritable(dirname(path), () => deleteTree(path)).then(
        () => deleted.push(item),
        () => {},
      );
    }
    this.record.dropped = withEarlier(toFileSet(deleted));
    await this.recount();
    return toFileSet(deleted);
  }

  /** Deletes the files before the record, so that the entry stays listed if some files cannot be deleted. */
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
