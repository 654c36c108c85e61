// The trash, which keeps the ignored files of removed worktrees, as the API carries it.

import * as z from 'zod';
import { newSessionSchema, systemText, timestamp } from './schemas.ts';

const fileSetSchema = z.object({
  files: z.int(),
  bytes: z.int(),
  paths: z.array(z.string()).describe("Some of those files and folders, from the worktree's top"),
});

export const trashEntrySchema = z
  .object({
    name: z.string(),
    repo: z.string(),
    path: z.string().describe('Where the worktree was'),
    removedAt: timestamp,
    expiresAt: timestamp,
    ...fileSetSchema.shape,
    dropped: fileSetSchema
      .extend({ reason: z.enum(['size-limit', 'low-disk']).describe('The latest') })
      .nullable()
      .describe('What was deleted early, to make room'),
  })
  .meta({ id: 'TrashEntry' });

export const trashRestoreSchema = z.object({
  to: systemText.min(1, 'must not be empty').optional().describe('A folder; by default, where the worktree was'),
  env: newSessionSchema.shape.env,
});

export const trashRestoredSchema = z.object({
  name: z.string(),
  to: z.string(),
  files: z.int(),
  sessions: z.array(z.string()).describe('The names of the sessions whose worktree that folder is in'),
});

export type FileSet = z.infer<typeof fileSetSchema>;
export type TrashEntry = z.infer<typeof trashEntrySchema>;
export type DropReason = NonNullable<TrashEntry['dropped']>['reason'];
export type TrashRestored = z.infer<typeof trashRestoredSchema>;
