// Repositories, worktrees, review and landing, as the API carries them.

import * as z from 'zod';
import { MAX_LISTED_FILES, MAX_MESSAGE_LENGTH } from './limits.ts';
import { errorSchema, newSessionSchema, sessionSchema, systemText, timestamp } from './schemas.ts';
import { trashEntrySchema } from './trash.ts';
import { countsSchema } from './work.ts';

const repoName = z
  .string()
  .regex(/^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.-]{0,59}$/u, 'must be up to 60 letters, digits, dots and hyphens');

/** It goes on git's command line, where it must not pass for a flag. */
const revision = z
  .string()
  .max(200)
  .regex(/^[^\s\x00-\x1f-][^\x00-\x1f]*$/, 'must not be empty or start with "-"');

export const placementSchema = z.object({
  repo: z.string().optional().describe('A known repository; `cwd` is then a folder within it'),
  base: revision.optional().describe('The branch, tag or commit to start from'),
  branch: revision.optional().describe('The name of its branch; one that exists is checked out'),
  pr: z.int32().positive().optional().describe('The number of a pull request to check out'),
  trust: z
    .boolean()
    .optional()
    .describe("Give a fork's pull request the set-up command, the included files, and git's hooks and filters"),
  worktree: z.boolean().optional().describe('False runs it in the folder itself'),
});

export const repoSchema = z
  .object({
    name: z.string(),
    path: z.string().describe('Its main checkout'),
    url: z.string().nullable().describe("Its remote's, without any password"),
    cloned: z.boolean().describe('roam cloned it'),
    setup: z.string().nullable().describe('Its set-up command; an agent is not shown it'),
    state: z.enum(['ready', 'cloning', 'missing']),
    worktrees: z.int(),
  })
  .meta({ id: 'Repo' });

const env = newSessionSchema.shape.env;

export const newRepoSchema = z.object({
  source: systemText.min(1, 'must not be empty').max(4096).describe('A URL to clone, or a folder to register'),
  name: repoName.optional(),
  env,
});

export const addingSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('progress'), text: z.string().describe('A line from git') }),
  z.object({ type: z.literal('added'), repo: repoSchema }),
  errorSchema.extend({ type: z.literal('failed') }),
]);

const unsaved = z.array(z.string()).describe('The work that is neither pushed nor merged, as lines for a person');

export const worktreeSchema = z
  .object({
    path: z.string(),
    repo: z.string(),
    branch: z.string().nullable(),
    sessions: z.array(z.object({ id: z.string(), name: z.string() })).describe('Those that use it'),
    changes: countsSchema.nullable(),
    merged: z.boolean(),
    createdAt: timestamp,
  })
  .meta({ id: 'Worktree' });

export const cleanUpSchema = z
  .object({
    path: z.string(),
    removed: z.boolean(),
    reason: z.string().nullable().describe('Why it stays, or why some of its files do'),
    unsaved,
    rescue: z
      .object({ ref: z.string(), commands: z.array(z.string()).describe('Shell lines that bring the work back') })
      .nullable(),
    trash: trashEntrySchema.nullable().describe('Where its ignored files are kept'),
  })
  .meta({ id: 'CleanUp' });

export const removedSchema = sessionSchema.extend({
  cleanUp: cleanUpSchema.nullable().describe('What became of its worktree'),
});

export const pruneSchema = z.object({
  env,
  force: z.boolean().optional().describe('Put unsaved work under rescue refs'),
  purge: z.boolean().optional().describe('Keep no ignored files in the trash'),
});

export const unsavedSchema = z.object({ unsaved });

export const clearedSchema = z.object({
  removed: z.array(removedSchema),
  kept: z.array(z.object({ id: z.string(), name: z.string(), reason: z.string() })),
});

export const changesSchema = z.object({
  base: z.string().describe('The commit that the files are compared with'),
  counts: countsSchema,
  commits: z.array(z.object({ id: z.string(), subject: z.string() })).describe('The newest first'),
  files: z
    .array(
      z.object({
        path: z.string(),
        from: z.string().nullable().describe('Its path before a rename'),
        status: z.enum(['added', 'modified', 'deleted', 'renamed']),
        binary: z.boolean(),
        insertions: z.int(),
        deletions: z.int(),
      }),
    )
    .describe(`The first ${MAX_LISTED_FILES}`),
});

export const pathsQuery = z.object({
  path: z
    .union([z.array(systemText), systemText.transform((path) => [path])])
    .optional()
    .describe("Only these files or folders, from the worktree's root"),
});

const text = systemText.max(MAX_MESSAGE_LENGTH);
const words = text.regex(/\S/, 'must not be empty');

export const landingSchema = z.object({ env: env.describe("For git and gh; the session's own by default") });

export const commitSchema = landingSchema.extend({ message: words.optional().describe('Its task by default') });

const publishingSchema = landingSchema.extend({
  confirm: z
    .array(z.string().regex(/^[\da-f]{7,64}$/, "must be a commit's id"))
    .max(1000)
    .optional()
    .describe('Publish these commits and their ancestors too. `needs-confirmation` lists them in its `details`'),
});

export const pushSchema = publishingSchema.extend({
  force: z.boolean().optional().describe('Replace commits on the remote that the branch once had'),
});

export const newPullRequestSchema = publishingSchema.extend({
  title: words.optional(),
  body: text.optional(),
  draft: z.boolean().optional(),
});

export const mergeSchema = publishingSchema.extend({
  method: z.enum(['merge', 'squash', 'rebase']).optional(),
  into: revision.optional().describe('Make this branch its base first; only for a local merge'),
  local: z.boolean().optional().describe('Merge here, even if there is a pull request'),
  push: z.boolean().optional().describe("Merge here into the remote's base branch, and push that"),
  force: z.boolean().optional().describe('Ask GitHub to merge though checks or reviews are outstanding'),
});

export const landedSchema = z
  .object({ session: sessionSchema, summary: z.string().describe('What was done, for a person') })
  .meta({ id: 'Landed' });

export type Placement = z.infer<typeof placementSchema>;
export type Repo = z.infer<typeof repoSchema>;
export type NewRepo = z.infer<typeof newRepoSchema>;
export type Adding = z.infer<typeof addingSchema>;
export type CleanUp = z.infer<typeof cleanUpSchema>;
export type Removed = z.infer<typeof removedSchema>;
export type Changes = z.infer<typeof changesSchema>;
export type NewPullRequest = z.infer<typeof newPullRequestSchema>;
export type Merge = z.infer<typeof mergeSchema>;
