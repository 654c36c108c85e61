// The API operations that archive sessions, list the archived ones, and bring them back.

import * as z from 'zod';
import { idParams, type Operation } from './operation.ts';
import { clearMergedResultSchema, removedSessionSchema } from './repos.ts';
import { newSessionSchema, queryFlag, sessionSchema } from './schemas.ts';

const archivePageSchema = z.object({
  sessions: z.array(sessionSchema),
  next: z.string().nullable().describe('Pass this as `after` to get the next page. It is null on the last page'),
});

const unarchivedSessionSchema = sessionSchema.extend({
  notes: z.array(z.string()).describe('What is not as it was, such as a folder that another worktree has taken'),
});

export type ArchivePage = z.infer<typeof archivePageSchema>;
export type UnarchivedSession = z.infer<typeof unarchivedSessionSchema>;

export const archiveOperations = {
  'GET /archive': {
    summary: 'List archived sessions, a page at a time, starting with the one that was archived last',
    scope: 'all',
    query: z.object({
      filter: z.string().optional(),
      limit: z.coerce.number().int().min(1).max(500).default(50),
      after: z.string().optional(),
    }),
    response: archivePageSchema,
  },
  'POST /archive/merged': {
    summary: 'Archive the sessions whose work is merged',
    scope: 'all',
    response: z.object({ archived: z.array(removedSessionSchema), kept: clearMergedResultSchema.shape.kept }),
  },
  'POST /sessions/:id/archive': {
    summary: 'Hide a session and remove its worktree if no work would be lost, but keep its history',
    scope: 'session',
    allowsArchived: true,
    params: idParams,
    query: z.object({
      stop: queryFlag.describe('Stop the session first if it is running'),
      force: queryFlag.describe('Stop the session first if it is running, and save unsaved work under a rescue ref'),
    }),
    response: removedSessionSchema,
  },
  'POST /sessions/:id/unarchive': {
    summary: 'Bring an archived session back, with its worktree',
    scope: 'session',
    allowsArchived: true,
    params: idParams,
    body: z.object({
      env: newSessionSchema.shape.env.describe(
        "Where to get the secrets that were erased from the session's environment. Defaults to the login shell's environment",
      ),
    }),
    response: unarchivedSessionSchema,
  },
} as const satisfies Record<string, Operation>;
