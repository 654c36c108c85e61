import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { MIGRATIONS } from './migrations.ts';

/** Each release that adds migrations adds a row: how many it has, and their hash. */
const RELEASES = [['0.1.0', 22, 'abf4115f05da066b']];

test.each(RELEASES)('the migrations of %s are as they were released', (_, count, hash) => {
  const statements = MIGRATIONS.slice(0, count).map((sql) => sql.replace(/\s+/g, ' ').trim());
  expect(createHash('sha256').update(statements.join('\0')).digest('hex').slice(0, 16)).toBe(hash);
});

test('the migration files are numbered from 1, with no gap and no number used twice', () => {
  const numbers = readdirSync(new URL('./migrations/', import.meta.url)).map((name) => Number.parseInt(name, 10));
  expect(numbers.sort((a, b) => a - b)).toEqual(MIGRATIONS.map((_, index) => index + 1));
});
