// API schemas for repositories and worktrees, and for reviewing, committing, pushing and merging their changes.

import * as z from 'zod';
import { MAX_LISTED_FILES, MAX_MESSAGE_LENGTH } from './limits.ts';
import {
  errorSchema,
  machineField,
  newSessionSchema,
  onField,
  sessionSchema,
  systemText,
  timestamp,
} from './schemas.ts';
import { trashEntrySchema } from './trash.ts';
import { countsSchema } from './work.ts';

const repoName = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,59}$/u, 'must be up to 60 letters, digits, dots and hyphens');

/** A value that roam puts on git's command line, where it must not be mistaken for a flag. */
const revision = z
  .string()
  .max(200)
  .regex(/^[^\s\x00-\x1f-][^\x00-\x1f]*$/, 'must not be empty or start with "-"');

/** The fields of a dispatch that choose the repository, branch and worktree. */
export const placementSchema = z.object({
  repo: z
    .string()
    .optional()
    .describe(
      'A known repository, or the URL of a remote, which is cloned if no repository has it. `cwd` is then a folder within it',
    ),
  base: revision.optional().describe('The branch, tag or commit to start from'),
  branch: revision.optional().describe("The name of the agent's branch. If the branch exists, it is checked out"),
  pr: z.int32().positive().optional().describe('The number of a pull request to check out'),
  trust: z
    .boolean()
    .optional()
    .describe(
      "Trust a pull request from a fork: run the set-up command, copy the included files, and allow git's hooks and filters",
    ),
  worktree: z.boolean().optional().describe('Set to false to run in the folder itself, without a worktree'),
  copyChanges: z
    .boolean()
    .optional()
    .describe("Make a new worktree, even for `resume`, and copy the folder's uncommitted changes into it"),
});

export const repoSchema = z
  .object({
    name: z.string(),
    machine: machineField,
    path: z.string().describe('The folder of the main checkout'),
    url: z.string().nullable().describe("The remote's URL, without any password"),
    cloned: z.boolean().describe('Whether roam cloned the repository'),
    setup: z.string().nullable().describe('The set-up command. It is hidden from agents'),
    state: z.enum(['ready', 'cloning', 'missing']),
    worktrees: z.int(),
  })
  .meta({ id: 'Repo' });

const env = newSessionSchema.shape.env;

export const newRepoSchema = z.object({
  source: systemText.min(1, 'must not be empty').max(4096).describe('A URL to clone, or a folder to register'),
  name: repoName.optional(),
  on: onField,
  env,
});

/** One line of the progress stream from adding a repository. */
export const addRepoProgressSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), text: z.string().describe('A line from git') }),
  z.object({ type: z.literal('added'), repo: repoSchema }),
  errorSchema.extend({ type: z.literal('failed') }),
]);

const unsaved = z.array(z.string()).describe('Lines of text that describe the work that is neither pushed nor merged');

export const worktreeSchema = z
  .object({
    path: z.string(),
    machine: machineField,
    repo: z.string(),
    branch: z.string().nullable(),
    sessions: z.array(z.object({ id: z.string(), name: z.string() })).describe('The sessions that use the worktree'),
    changes: countsSchema.nullable(),
    merged: z.boolean(),
    createdAt: timestamp,
  })
  .meta({ id: 'Worktree' });

export const cleanUpSchema = z
  .object({
    path: z.string(),
    removed: z.boolean(),
    reason: z.string().nullable().describe('Why the worktree, or some of its files, could not be removed'),
    unsaved,
    rescue: z
      .object({ ref: z.string(), commands: z.array(z.string()).describe('Shell commands that restore the work') })
      .nullable(),
    trash: trashEntrySchema.nullable().describe("The trash entry that holds the worktree's ignored files"),
  })
  .meta({ id: 'CleanUp' });

export const removedSessionSchema = sessionSchema.extend({
  cleanUp: cleanUpSchema.nullable().describe("What happened to the session's worktree"),
});

export const pruneSchema = z.object({
  env,
  force: z
    .boolean()
    .optional()
    .describe('Also remove worktrees that have unsaved work, after saving that work under rescue refs'),
  purge: z.boolean().optional().describe('Delete ignored files instead of moving them to the trash'),
});

export const unsavedSchema = z.object({ unsaved });

export const clearMergedResultSchema = z.object({
  removed: z.array(removedSessionSchema),
  kept: z.array(z.object({ id: z.string(), name: z.string(), reason: z.string() })),
});

const fileKind = z.enum(['file', 'executable', 'link', 'submodule']);

export const changesSchema = z.object({
  base: z.string().describe('The commit, or the tree of a checkpoint, that the files are compared with'),
  leftOut: z.array(z.string()).optional().describe('For checkpoints: the files and folders that either does not hold'),
  counts: countsSchema,
  commits: z.array(z.object({ id: z.string(), subject: z.string() })).describe('Newest first'),
  files: z
    .array(
      z.object({
        path: z.string(),
        from: z.string().nullable().describe("The file's old path, if it was renamed"),
        status: z.enum(['added', 'modified', 'deleted', 'renamed']),
        oldKind: fileKind.nullable().describe('What the path was before; null if the file was added'),
        kind: fileKind.nullable().describe('What the path is now; null if the file was deleted'),
        binary: z.boolean(),
        insertions: z.int(),
        deletions: z.int(),
      }),
    )
    .describe(`At most the first ${MAX_LISTED_FILES} files`),
});

export const checkpointId = z.string().regex(/^[\da-f]{40,64}$/, "must be a checkpoint's id");
export const turnNumber = z.coerce
  .number<number>()
  .int()
  .min(0)
  .max(2 ** 31);

/** By default a worktree is compared with its base. At most one of these chooses something else. */
const scopeQuery = z.object({
  turn: turnNumber.optional().describe('Only what this turn changed'),
  since: checkpointId
    .optional()
    .describe('Only what has changed since this checkpoint, such as that of your last look'),
  against: z.string().optional().describe("How the files differ from this other session's"),
});

export const pathsQuery = scopeQuery.extend({
  path: z
    .union([z.array(systemText), systemText.transform((path) => [path])])
    .optional()
    .describe("Only these files or folders, relative to the worktree's root"),
});

export const imageQuery = scopeQuery.extend({
  path: systemText.describe("The file's path, as the list of changes gives it"),
  version: z.enum(['old', 'new']),
});

export const imageSchema = z.object({
  type: z.string().describe('The media type, such as image/png'),
  base64: z.string(),
});

const text = systemText.max(MAX_MESSAGE_LENGTH);
const nonEmptyText = text.regex(/\S/, 'must not be empty');

export const gitRequestSchema = z.object({
  env: env.describe("The environment for git and gh. Defaults to the session's environment"),
});

export const commitSchema = gitRequestSchema.extend({
  message: nonEmptyText.optional().describe("The commit message. Defaults to the session's task"),
});

const publishingSchema = gitRequestSchema.extend({
  confirm: z
    .array(z.string().regex(/^[\da-f]{7,64}$/, "must be a commit's id"))
    .max(1000)
    .optional()
    .describe(
      'Also publish these commits and their ancestors. A `needs-confirmation` error lists them in its `details`',
    ),
});

export const pushSchema = publishingSchema.extend({
  force: z
    .boolean()
    .optional()
    .describe('Force-push, but overwrite only remote commits that the local branch once contained'),
});

export const newPullRequestSchema = publishingSchema.extend({
  title: nonEmptyText.optional(),
  body: text.optional(),
  draft: z.boolean().optional(),
});

export const mergeSchema = publishingSchema.extend({
  method: z.enum(['merge', 'squash', 'rebase']).optional(),
  into: revision.optional().describe("Make this branch the worktree's base before merging. Only for a local merge"),
  local: z.boolean().optional().describe('Merge locally, even if there is a pull request'),
  push: z.boolean().optional().describe("Merge locally into the remote's base branch, and push the result"),
  force: z.boolean().optional().describe('Ask GitHub to merge even if checks or reviews are outstanding'),
});

export const gitResultSchema = z
  .object({ session: sessionSchema, summary: z.string().describe('A sentence for the user that says what was done') })
  .meta({ id: 'Landed' });

export type Placement = z.infer<typeof placementSchema>;
export type Repo = z.infer<typeof repoSchema>;
export type NewRepo = z.infer<typeof newRepoSchema>;
export type AddRepoProgress = z.infer<typeof addRepoProgressSchema>;
export type CleanUp = z.infer<typeof cleanUpSchema>;
export type RemovedSession = z.infer<typeof removedSessionSchema>;
export type Scope = z.infer<typeof scopeQuery>;
export type Changes = z.infer<typeof changesSchema>;
export type ChangedFile = Changes['files'][number];
export type FileKind = z.infer<typeof fileKind>;
export type NewPullRequest = z.infer<typeof newPullRequestSchema>;
export type Merge = z.infer<typeof mergeSchema>;
