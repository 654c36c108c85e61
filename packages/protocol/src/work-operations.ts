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
    allowsArchived: true,
    params: idParams,
    query: z.object({
      force: queryFlag.describe('Stop the session first if it is running, and save unsaved work under a rescue ref'),
      keepWorktree: queryFlag,
      purge,
    }),
    response: repos.removedSessionSchema,
  },
  'GET /repos': { summary: 'List repositories', agents: 'any', response: z.array(repos.repoSchema) },
  'POST /repos': {
    summary: 'Clone a URL, or register a folder',
    body: repos.newRepoSchema,
    response: { lines: repos.addRepoProgressSchema },
  },
  'DELETE /repos/:name': {
    summary: 'Forget a repository without deleting its files, or cancel its clone',
    params: z.object({ name: z.string() }),
    response: repos.repoSchema,
  },
  'GET /worktrees': { summary: 'List the worktrees that roam created', response: z.array(repos.worktreeSchema) },
  'POST /worktrees/prune': {
    summary: 'Remove the worktrees that have no session and no unsaved work',
    body: repos.pruneSchema,
    response: z.array(repos.cleanUpSchema),
  },
  'POST /worktrees/clear-merged': {
    summary: 'Remove the sessions whose work is merged, with their worktrees',
    response: repos.clearMergedResultSchema,
  },
  'GET /trash': { summary: 'List the ignored files kept from removed worktrees', response: z.array(trashEntrySchema) },
  'POST /trash/:name/restore': {
    summary: 'Restore the files of a trash entry, without overwriting any file',
    params: trashEntryParams,
    body: trashRestoreSchema,
    response: trashRestoredSchema,
  },
  'DELETE /trash/:name': {
    summary: 'Delete a trash entry',
    params: trashEntryParams,
    response: z.array(trashEntrySchema),
  },
  'DELETE /trash': { summary: 'Empty the trash', response: z.array(trashEntrySchema) },
  'GET /sessions/:id/work': {
    summary: 'Show a session, after recounting its changes',
    guests: 'view',
    agents: 'read',
    params: idParams,
    response: sessionSchema,
  },
  'GET /sessions/:id/changes': {
    summary: 'List the files and commits by which a worktree differs from its base',
    agents: 'read',
    params: idParams,
    query: repos.pathsQuery,
    response: repos.changesSchema,
  },
  'GET /sessions/:id/diff': {
    summary: "Read a worktree's changes against its base as a patch",
    agents: 'read',
    params: idParams,
    query: repos.pathsQuery.extend({
      binary: queryFlag.describe('Include the contents of binary files, for `git apply`'),
    }),
    response: { stream: 'text/plain' },
  },
  'GET /sessions/:id/image': {
    summary: "Read an image that is among a worktree's changes, as it was or as it is",
    params: idParams,
    query: repos.imageQuery,
    response: repos.imageSchema,
  },
  'GET /sessions/:id/unsaved': {
    summary: 'List the unsaved work that prevents a session from being removed',
    params: idParams,
    response: repos.unsavedSchema,
  },
  'POST /sessions/:id/commit': {
    summary: 'Commit all changes',
    params: idParams,
    body: repos.commitSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/push': {
    summary: 'Push the branch',
    params: idParams,
    body: repos.pushSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/pull-request': {
    summary: 'Push the branch and open a pull request, unless one is open',
    params: idParams,
    body: repos.newPullRequestSchema,
    response: repos.gitResultSchema.extend({ pullRequest: pullRequestSchema }),
  },
  'POST /sessions/:id/merge': {
    summary: 'Merge the work, through its pull request or locally',
    params: idParams,
    body: repos.mergeSchema,
    response: repos.gitResultSchema,
  },
  'POST /sessions/:id/fix': {
    summary: 'Send conflicts and failing checks back to the agent',
    params: idParams,
    body: repos.gitRequestSchema,
    response: agents.messageSchema,
  },
} as const satisfies Record<string, Operation>;
