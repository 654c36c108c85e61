// The API operations on repositories, worktrees, and the changes in worktrees.

import * as z from 'zod';
import * as agents from './agents.ts';
import { idParams, type Operation } from './operation.ts';
import * as repos from './repos.ts';
import { queryFlag, sessionSchema } from './schemas.ts';
import { trashEntrySchema, trashRestoredSchema, trashRestoreSchema } from './trash.ts';
import { pullRequestSchema } from './work.ts';

const purge = queryFlag.describe('Delete ignored files instead of moving them to the trash');
const trashEntryParams = z.object({ name: z.string() });

export const workOperations = {
  'DELETE /sessions/:id': {
    summary: 'Remove a session, its history, and its worktree if no work would be lost',
    scope: 'session',
    allowsArchived: true,
    params: idParams,
    query: z.object({
      force: queryFlag.describe('Stop the session first if it is running, and save unsaved work under a rescue ref'),
      keepWorktree: queryFlag,
      purge,
    }),
    response: repos.removedSessionSchema,
  },
  'GET /repos': { summary: 'List repositories', scope: 'all', agents: 'any', response: z.array(repos.repoSchema) },
  'POST /repos': {
    summary: 'Clone a URL, or register a folder',
    scope: 'machine',
    body: repos.newRepoSchema,
    response: { lines: repos.addRepoProgressSchema },
  },
  'DELETE /repos/:name': {
    summary: 'Forget a repository without deleting its files, or cancel its clone',
    scope: 'item',
    params: z.object({ name: z.string() }),
    response: repos.repoSchema,
  },
  'GET /worktrees': {
    summary: 'List the worktrees that roam created',
    scope: 'all',
    response: z.array(repos.worktreeSchema),
  },
  'POST /worktrees/prune': {
    summary: 'Remove the worktrees that have no session and no unsaved work',
    scope: 'all',
    body: repos.pruneSchema,
    response: z.array(repos.cleanUpSchema),
  },
  'POST /worktrees/clear-merged': {
    summary: 'Remove the sessions whose work is merged, with their worktrees',
    scope: 'all',
    response: repos.clearMergedResultSchema,
  },
  'GET /trash': {
    summary: 'List the ignored files kept from removed worktrees',
    scope: 'all',
    response: z.array(trashEntrySchema),
  },
  'POST /trash/:name/restore': {
    summary: 'Restore the files of a trash entry, without overwriting any file',
    scope: 'item',
    params: trashEntryParams,
    body: trashRestoreSchema,
    response: trashRestoredSchema,
  },
  'DELETE /trash/:name': {
    summary: 'Delete a trash entry',
    scope: 'item',
    params: trashEntryParams,
    response: z.array(trashEntrySchema),
  },
  'DELETE /trash': { summary: 'Empty the trash', scope: 'all', response: z.array(trashEntrySchema) },
  'GET /sessions/:id/work': {
    summary: 'Show a session, after recounting its changes',
    scope: 'session',
    guests: 'view',
    agents: 'read',
    params: idParams,
    response: sessionSchema,
  },
  'GET /sessions/:id/changes': {
    summary: 'List the files and commits by which a worktree differs from its base',
    scope: 'session',
    agents: 'read',
    params: idParams,
    query: repos.pathsQuery,
    response: repos.changesSchema,
  },
  'GET /sessions/:id/diff': {
    summary: "Read a worktree's changes against its base as a patch",
    scope: 'session',
    agents: 'read',
    params: idParams,
    query: repos.pathsQuery.extend({
      binary: queryFlag.describe('Include the contents of binary files, for `git apply`'),
    }),
    response: { stream: 'text/plain' },
  },
  'GET /sessions/:id/image': {
    summary: "Read an image that is among a worktree's changes, as it was or as it is",
    scope: 'session',
    params: idParams,
    query: repos.imageQuery,
    response: repos.imageSchema,
  },
  'GET /sessions/:id/unsaved': {
    summary: 'List the unsaved work that prevents a session from being removed',
    scope: 'session',
    params: idParams,
    response: repos.unsavedSchema,
  },
  'POST /sessions/:id/commit': {
    summary: 'Commit all changes',
    scope: 'session',
    params: idParams,
    body: repos.commitSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/push': {
    summary: 'Push the branch',
    scope: 'session',
    params: idParams,
    body: repos.pushSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/pull-request': {
    summary: 'Push the branch and open a pull request, unless one is open',
    scope: 'session',
    params: idParams,
    body: repos.newPullRequestSchema,
    response: repos.gitResultSchema.extend({ pullRequest: pullRequestSchema }),
  },
  'POST /sessions/:id/merge': {
    summary: 'Merge the work, through its pull request or locally',
    scope: 'session',
    params: idParams,
    body: repos.mergeSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/fix': {
    summary: 'Send conflicts and failing checks back to the agent',
    scope: 'session',
    params: idParams,
    body: repos.gitRequestSchema,
    response: agents.messageSchema,
  },
} as const satisfies Record<string, Operation>;
