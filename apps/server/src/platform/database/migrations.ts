// To change the database, add the next numbered file to migrations/. A migration that has been released never changes.

import { readdirSync, readFileSync } from 'node:fs';

/** The build copies this folder to dist/, beside the bundle. */
const FOLDER = new URL('./migrations/', import.meta.url);

/** The SQL of each migration, in order. Migration N is at index N - 1. */
export const MIGRATIONS = readdirSync(FOLDER)
  .filter((name) => /^\d{3}-.+\.sql$/.test(name))
  .sort()
  .map((name) => readFileSync(new URL(name, FOLDER), 'utf8'));
