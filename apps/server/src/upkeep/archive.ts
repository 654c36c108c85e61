// A backup is a gzipped tar: the manifest, the database, and then files under their paths in the home.

import * as z from 'zod';
import type { Database } from '../store/database.ts';

export const BACKUP_FORMAT = 1;
export const MANIFEST = 'roam-backup.json';

export const manifestSchema = z.object({
  format: z.int(),
  version: z.string(),
  createdAt: z.string(),
  /** The home that it was made of, by its real path. */
  root: z.string(),
});

export type Manifest = z.infer<typeof manifestSchema>;

export const sessionIdsIn = (database: Database) =>
  database.prepare<[], string>('SELECT id FROM sessions').pluck().all();
