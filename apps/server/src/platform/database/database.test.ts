import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase, rehearseMigrations } from './database.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('twice'), ('twice')";

function newPath() {
  const folder = mkdtempSync(join(tmpdir(), 'roam-database-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, 'roam.db');
}

test("a rehearsal finds a migration that this database's rows would fail, and changes nothing", () => {
  const path = newPath();
  openDatabase(path, [FIRST]).close();
  const before = readFileSync(path);
  rehearseMigrations(path, [FIRST, 'DELETE FROM notes']);
  expect(() => rehearseMigrations(path, [FIRST, 'CREATE UNIQUE INDEX one ON notes (text)'])).toThrow('UNIQUE');
  expect(readFileSync(path).equals(before)).toBe(true);
});

test('an upgrade erases what deleted rows have left in the file', () => {
  const path = newPath();
  const old = openDatabase(path, [FIRST]);
  old.exec("PRAGMA secure_delete = OFF; INSERT INTO notes VALUES ('an old secret'); DELETE FROM notes WHERE rowid = 3");
  old.close();
  expect(readFileSync(path).includes('old secret')).toBe(true);

  const upgraded = openDatabase(path, [FIRST, 'CREATE TABLE more (text TEXT)']);
  expect([path, `${path}-wal`].filter((file) => readFileSync(file).includes('old secret'))).toEqual([]);
  upgraded.close();
});
