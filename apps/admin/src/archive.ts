// The format of a backup. It is a gzipped tar file: the manifest, the database, and then files by their paths in the home.

import type { Database } from '@roam/server/platform/database/database';
import * as z from 'zod';

export const BACKUP_FORMAT = 2;
export const MANIFEST = 'roam-backup.json';

/**
 * The archive's folders for repositories and conversation files from outside the home. Each is stored under its index in
 * the manifest: `manifest.conversations[0]` becomes `conversations/0`.
 */
export const REPOSITORIES = 'outside-repositories';
export const CONVERSATIONS = 'conversations';
/** Holds a folder for each session whose agent CLI exports its conversations. See `conversation-exports.ts`. */
export const CONVERSATION_EXPORTS = 'conversation-exports';

export const manifestSchema = z.object({
  format: z.int(),
  version: z.string(),
  createdAt: z.string(),
  /** The real path of the home that was backed up. */
  root: z.string(),
  // Format 1 has none of the fields below.
  hostname: z.string().optional(),
  userHome: z.string().optional(),
  /** The git folders of the user's own repositories in which roam has worktrees. */
  repositories: z.array(z.string()).default([]),
  /** The files in which agents keep their conversations. */
  conversations: z.array(z.string()).default([]),
});

export type Manifest = z.infer<typeof manifestSchema>;

export const listSessionIds = (database: Database) =>
  database.prepare<[], string>('SELECT id FROM sessions').pluck().all();
