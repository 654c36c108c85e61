import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { MIGRATIONS } from './migrations.ts';

/** Each release that adds migrations adds a row: how many it has, and their hash. */
const RELEASES = [['0.1.0', 22, '05065806bbec6202']];

// They are spread over many files, and some are made by shared functions, so an edit is easily made by accident.
test.each(RELEASES)('the migrations of %s are as they were released', (_, count, hash) => {
  const sql = MIGRATIONS.slice(0, count).join('\0').replace(/\s+/g, ' ');
  expect(createHash('sha256').update(sql).digest('hex').slice(0, 16)).toBe(hash);
});
