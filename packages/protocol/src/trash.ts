// API schemas for the trash, which keeps the ignored files of removed worktrees.

import * as z from 'zod';
import { newSessionSchema, systemText, timestamp } from './schemas.ts';

const fileSetSchema = z.object({
  files: z.int(),
  bytes: z.int(),
  paths: z.array(z.string()).describe("A sample of the files and folders, relative to the worktree's root"),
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
      .extend({ reason: z.enum(['size-limit', 'low-disk']).describe('The reason for the most recent deletion') })
      .nullable()
      .describe('The files that were deleted early to free space'),
  })
  .meta({ id: 'TrashEntry' });

export const trashRestoreSchema = z.object({
  to: systemText
    .min(1, 'must not be empty')
    .optional()
    .describe('The folder to restore into. Defaults to where the worktree was'),
  env: newSessionSchema.shape.env,
});

export const trashRestoredSchema = z.object({
  name: z.string(),
  to: z.string(),
  files: z.int(),
  sessions: z.array(z.string()).describe('The names of the sessions whose worktree contains that folder'),
});

export type FileSet = z.infer<typeof fileSetSchema>;
export type TrashEntry = z.infer<typeof trashEntrySchema>;
export type DropReason = NonNullable<TrashEntry['dropped']>['reason'];
export type TrashRestored = z.infer<typeof trashRestoredSchema>;
