// A backup is a gzipped tar: the manifest, the database, and then files under their paths in the home.

import type { Database } from '@roam/server/platform/database/database';
import * as z from 'zod';

export const BACKUP_FORMAT = 2;
export const MANIFEST = 'roam-backup.json';

/** Folders of the archive for what lives outside the home. Each thing in them is named by its place in the manifest's list. */
export const REPOSITORIES = 'outside-repositories';
export const CONVERSATIONS = 'conversations';

export const manifestSchema = z.object({
  format: z.int(),
  version: z.string(),
  createdAt: z.string(),
  /** The home that it was made of, by its real path. */
  root: z.string(),
  // Format 1 has none of the following.
  hostname: z.string().optional(),
  userHome: z.string().optional(),
  /** The git folders of the user's own repositories in which roam has worktrees. */
  repositories: z.array(z.string()).default([]),
  /** The files in which agents keep their conversations. */
  conversations: z.array(z.string()).default([]),
});

export type Manifest = z.infer<typeof manifestSchema>;

export const sessionIdsIn = (database: Database) =>
  database.prepare<[], string>('SELECT id FROM sessions').pluck().all();
