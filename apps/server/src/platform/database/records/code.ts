// The stored form of repositories, worktrees and pull requests.

import { countsSchema, pullRequestSchema } from '@roam/protocol/work';
import * as z from 'zod';

export const repoRecord = z.object({
  name: z.string(),
  /** The path of the repository's main checkout. */
  path: z.string(),
  gitDir: z.string(),
  isClone: z.boolean(),
});
export type RepoRecord = z.infer<typeof repoRecord>;

const merge = z.object({
  /** The commit of the worktree's branch that was merged. */
  tip: z.string(),
  /** The commit on the base branch that merged `tip`. It is absent if the merge is known only from GitHub. */
  at: z.string().optional(),
});
export type MergeRecord = z.infer<typeof merge>;

const changeStats = z.object({
  branch: z.string().nullable(),
  head: z.string().nullable(),
  counts: countsSchema.nullable(),
  isMerged: z.boolean(),
});
export type ChangeStats = z.infer<typeof changeStats>;

export const worktreeRecord = z.object({
  path: z.string(),
  /** The git folder that all checkouts of the repository share. */
  gitDir: z.string(),
  /** The worktree's own folder within `gitDir`. It is empty until git has created the worktree. */
  adminDir: z.string(),
  /** The path of the repository's main checkout. */
  mainPath: z.string(),
  /** Whether roam created the worktree. roam never removes a worktree that the user created. */
  isOwn: z.boolean(),
  /** The branch that the worktree started on. */
  branch: z.string().nullable(),
  /** Whether roam created that branch. */
  ownsBranch: z.boolean(),
  /** The commit that the worktree started at. */
  start: z.string(),
  /** The commit that the base branch was at when the worktree started. */
  baseCommit: z.string(),
  /** The branch that the work is merged into. */
  base: z.string().nullable(),
  remote: z.string().nullable(),
  /** The worktree started from the remote's copy of the base branch, and not from the local branch. */
  followsRemote: z.boolean(),
  pullRequest: z.int().optional(),
  /** Where to push, for a pull request that comes from a fork. */
  fork: z.object({ url: z.string(), branch: z.string(), pushed: z.string().optional() }).optional(),
  /** The worktree may hold a stranger's code (see code/worktrees/trust.ts). 0.1.0 did not store this. */
  isUntrusted: z.boolean().optional(),
  /** The names that the branch had on other machines. Here they belong to other branches, which a rewind must leave alone. */
  formerBranches: z.array(z.string()).optional(),
  /** The dispatch that created the worktree has not stored its session yet. */
  isUnused: z.boolean().optional(),
  /** The id of the session that runs the repository's set-up command. */
  madeFor: z.string().optional(),
  /** The merges so far, oldest first. They are stored because the base's history does not show what was squashed. */
  merges: z.array(merge),
  createdAt: z.string(),
  /** The result of the latest count of the worktree's changes. */
  seen: changeStats.optional(),
  /** While the worktree has this fingerprint, `seen` is still right. */
  fingerprint: z.string().optional(),
});
export type WorktreeRecord = z.infer<typeof worktreeRecord>;

/** The `places` table: where a dispatched agent works. */
export const workdirRecord = z.object({
  gitDir: z.string().optional(),
  /** The root of the checkout. Two agents with the same checkout can overwrite each other's files. */
  checkout: z.string(),
  /** Warnings about the folder, which are shown with the session. */
  notes: z.array(z.string()),
});
export type WorkdirRecord = z.infer<typeof workdirRecord>;

const rescueRecord = z.object({
  ref: z.string(),
  /** Each rescued submodule or nested repository: its folder in the worktree, its own rescue ref, and its HEAD. */
  nested: z.array(z.object({ path: z.string(), ref: z.string(), head: z.string().optional() })),
});
export type RescueRecord = z.infer<typeof rescueRecord>;

/**
 * What an archived session needs to be found, and to get its worktree back. A session that is not archived has this
 * record only while its worktree is being removed or filled.
 */
export const archiveRecord = z.object({
  /** When archiving began. The worktree's entries in the trash are no older than this. */
  startedAt: z.string(),
  agent: z.string().optional(),
  repo: z.string().optional(),
  worktree: worktreeRecord.optional(),
  /** The worktree's commit, index and files. */
  checkpoint: z.string().optional(),
  /** The lines of the reflog of the worktree's HEAD. */
  headLog: z.array(z.string()).optional(),
  /** The last commit of the worktree's own branch, and the settings in git's config that give its upstream. */
  ownBranch: z.object({ tip: z.string(), upstream: z.record(z.string(), z.string()) }).optional(),
  /** A rescue also holds what a checkpoint leaves out, such as very large files. */
  rescue: rescueRecord.optional(),
  /** Some of the worktree's ignored files went to the trash. */
  hasTrash: z.boolean().optional(),
});
export type ArchiveRecord = z.infer<typeof archiveRecord>;

const trackedPull = pullRequestSchema.extend({
  address: z.object({ host: z.string(), owner: z.string(), name: z.string(), number: z.int() }),
  /** These three are absent until GitHub has first answered. */
  id: z.string().optional(),
  head: z.string().optional(),
  branch: z.string().optional(),
});
export type TrackedPull = z.infer<typeof trackedPull>;

/** A session's pull requests. */
export const pullsRecord = z.object({
  pulls: z.array(trackedPull),
  /** Links to pull requests that were closed before the session started. They are ignored if they are printed again. */
  dismissed: z.array(z.string()),
  /** The first row of the session's output that has not been searched for links. */
  unreadRow: z.int(),
  /** The last run whose output was searched after the run had ended. */
  scannedRun: z.int().optional(),
  /** Why the last request to GitHub failed. */
  problem: z.string().optional(),
});
export type PullsRecord = z.infer<typeof pullsRecord>;
