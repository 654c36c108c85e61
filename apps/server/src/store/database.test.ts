import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openDatabase, rehearseMigrations } from './database.ts';

const FIRST = "CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('twice'), ('twice')";

test("a rehearsal finds a migration that this database's rows would fail, and changes nothing", () => {
  const folder = mkdtempSync(join(tmpdir(), 'roam-database-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, 'roam.db');
  openDatabase(path, [FIRST]).close();
  const before = readFileSync(path);
  rehearseMigrations(path, [FIRST, 'DELETE FROM notes']);
  expect(() => rehearseMigrations(path, [FIRST, 'CREATE UNIQUE INDEX one ON notes (text)'])).toThrow('UNIQUE');
  expect(readFileSync(path).equals(before)).toBe(true);
});
