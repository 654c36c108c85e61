// Protects the database while the server has it open: notices deleted or damaged files, and writes deleted ones back.

import { renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { readInode } from '@roam/home/inode';
import { databaseFiles, findDamage, moveDatabaseAside } from '../../platform/database/damage.ts';
import type { Database } from '../../platform/database/database.ts';
import { MIGRATIONS } from '../../platform/database/migrations.ts';

const statOf = (path: string) => statSync(path, { throwIfNoEntry: false });

/** The temporary file to which a deleted database is written, before it is renamed into place. */
export const tempPathOf = (path: string) => `${path}.new`;

export class DatabaseGuard {
  private readonly database: Database;
  private readonly path: string;
  private readonly inodes: (number | undefined)[];
  private modifiedAt: number | undefined;

  constructor(database: Database) {
    this.database = database;
    this.path = database.name;
    this.inodes = this.readInodes();
    this.modifiedAt = statOf(this.path)?.mtimeMs;
  }

  /**
   * Moves the changes in the write-ahead log into the database, and empties the log. That erases the old pages of
   * deleted rows, and limits what is lost if the log is deleted. It does nothing while a backup is reading, and the
   * next call catches up.
   */
  checkpoint(): void {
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

  /** Whether one of the database's files was deleted or replaced, or another program has damaged the database. */
  needsRestart(): boolean {
    if (this.hasLostFiles()) return true;
    const modifiedAt = statOf(this.path)?.mtimeMs;
    if (modifiedAt === this.modifiedAt) return false;
    this.modifiedAt = modifiedAt;
    return !statOf(this.path)?.size || findDamage(this.path, MIGRATIONS) !== undefined;
  }

  /**
   * Closes the database. If its files were deleted, the open connection can still read them, so their content is
   * written back first.
   */
  close(): void {
    const [inode] = this.readInodes();
    const contents = this.hasLostFiles() && this.database.serialize();
    this.database.close();
    if (!contents) return;
    writeFileSync(tempPathOf(this.path), contents, { mode: 0o600, flush: true });
    const isReplaced = inode !== undefined && inode !== this.inodes[0];
    if (isReplaced) moveDatabaseAside(this.path);
    for (const file of databaseFiles(this.path).slice(1)) rmSync(file, { force: true });
    renameSync(tempPathOf(this.path), this.path);
  }

  private readInodes(): (number | undefined)[] {
    return databaseFiles(this.path).map(readInode);
  }

  private hasLostFiles(): boolean {
    return this.readInodes().some((inode, index) => inode !== this.inodes[index]);
  }
}
