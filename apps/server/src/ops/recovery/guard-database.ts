// Looks after the database's files while the server has them open.

import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readInode } from '@roam/home/inode';
import { databaseFiles, findDamage, setAside } from '../../platform/database/damage.ts';
import type { Database } from '../../platform/database/database.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** Where a deleted database is written before it gets its name back. */
export const imagePathOf = (path: string) => `${path}.new`;

export class DatabaseGuard {
  private readonly database: Database;
  private readonly path: string;
  private readonly inodes: (number | undefined)[];
  private modifiedAt: number | undefined;

  constructor(database: Database) {
    this.database = database;
    this.path = database.name;
    this.inodes = this.presentInodes();
    this.modifiedAt = statOf(this.path)?.mtimeMs;
  }

  /**
   * Moves the log's changes into the database, and empties the log. That erases the old pages of deleted rows, and leaves
   * little to lose with the log. While a backup is reading it does nothing, and the next call makes up for that.
   */
  emptyLog(): void {
    if (!this.database.open || !statOf(`${this.path}-wal`)?.size) return;
    const timeoutMs = this.database.pragma('busy_timeout', { simple: true });
    this.database.pragma('busy_timeout = 0');
    try {
      this.database.pragma('wal_checkpoint(TRUNCATE)');
    } catch {
      // The disk is full, or the file is damaged. The next call tries again.
    } finally {
      this.database.pragma(`busy_timeout = ${timeoutMs}`);
      this.modifiedAt = statOf(this.path)?.mtimeMs;
    }
  }

  /** Whether a file was deleted or replaced, or something else has written to the database and broken it. */
  needsRestart(): boolean {
    if (this.hasLostFiles()) return true;
    const modifiedAt = statOf(this.path)?.mtimeMs;
    if (modifiedAt === this.modifiedAt) return false;
    this.modifiedAt = modifiedAt;
    return !statOf(this.path)?.size || findDamage(this.path, MIGRATIONS) !== undefined;
  }

  /** The open connection can still read deleted files, so their whole content is written out again. */
  close(): void {
    const [inode] = this.presentInodes();
    const image = this.hasLostFiles() && this.database.serialize();
    this.database.close();
    if (!image) return;
    writeFileSync(imagePathOf(this.path), image, { mode: 0o600, flush: true });
    const isForeign = inode !== undefined && inode !== this.inodes[0];
    if (isForeign) setAside(this.path);
    for (const file of databaseFiles(this.path).slice(1)) rmSync(file, { force: true });
    renameSync(imagePathOf(this.path), this.path);
  }

  private presentInodes(): (number | undefined)[] {
    return databaseFiles(this.path).map(readInode);
  }

  private hasLostFiles(): boolean {
    return this.presentInodes().some((inode, index) => inode !== this.inodes[index]);
  }
}
