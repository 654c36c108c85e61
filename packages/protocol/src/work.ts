// API schemas for the fields of a session that describe its worktree, changes and pull requests.

import * as z from 'zod';

export const countsSchema = z
  .object({
    files: z.int(),
    insertions: z.int(),
    deletions: z.int(),
    commits: z.int(),
    uncommitted: z.int().describe('How many files differ from the last commit, untracked ones included'),
  })
  .meta({ id: 'Counts' });

export const pullRequestSchema = z
  .object({
    url: z.string(),
    number: z.int(),
    source: z
      .enum(['branch', 'link'])
      .describe(
        "`branch`: the pull request is for the session's branch. `link`: its URL only appeared in the session's output",
      ),
    title: z.string().nullable(),
    status: z.enum(['unknown', 'draft', 'closed', 'waiting', 'failing', 'ready', 'merged']),
    detail: z.string().describe('The status in words, with the reason'),
    checks: z.enum(['pending', 'passing', 'failing']).nullable(),
    review: z.enum(['required', 'changes-requested', 'approved']).nullable(),
    conflicts: z.boolean(),
  })
  .meta({ id: 'PullRequest' });

export const workSchema = z.object({
  repo: z.string().nullable().describe("The name of an agent's repository"),
  worktree: z
    .object({
      path: z.string(),
      branch: z.string().nullable().describe('The branch that is checked out; null while HEAD is detached'),
      base: z.string().nullable().describe('The branch that the work is compared with and merged into'),
      canPush: z.boolean().describe('The repository has a remote'),
      canOpenPullRequest: z
        .boolean()
        .describe('False if the repository has no remote, or one that was found not to be on GitHub'),
    })
    .nullable(),
  changes: countsSchema.nullable().describe("The worktree's changes against its base; null until they are counted"),
  readyForReview: z.boolean().describe("The agent's turn has ended, and it has changes that are not merged"),
  merged: z.boolean().describe('The agent made changes, and all of them are merged'),
  pullRequests: z.array(pullRequestSchema),
});

export type Counts = z.infer<typeof countsSchema>;
export type PullRequest = z.infer<typeof pullRequestSchema>;
