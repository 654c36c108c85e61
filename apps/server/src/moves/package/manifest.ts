// What is in an agent's package. The target trusts none of it, so these schemas are stricter than the stored records.

import { commitId } from '@roam/protocol/move-steps';
import { displayName, systemText, timestamp } from '@roam/protocol/schemas';
import * as z from 'zod';
import { worktreeRecord } from '../../platform/database/records/code.ts';
import { interruptionRecord } from '../../platform/database/records/move.ts';
import { sessionRecord } from '../../platform/database/records/session.ts';

export const PARTS = {
  manifest: 'manifest.json',
  /** The session's rows, one on each line. */
  rows: 'rows.jsonl',
  /** The commits and checkpoints that the target lacks, and their Git LFS objects. */
  bundle: 'work.bundle',
  lfs: 'lfs',
  /** The files of the worktree that no checkpoint holds. */
  files: 'files',
  /** The session's folder. */
  session: 'session',
  /** What the agent CLI has saved. */
  conversation: 'conversation',
};

/** The only ref in the bundle. */
export const bundleRef = (sessionId: string) => `refs/roam/moving/${sessionId}`;

const terminalSize = z.int().min(1).max(10_000);

const workSchema = z.object({
  checkpoint: commitId,
  /** The name of the worktree's folder. */
  folderName: z.string(),
  needsSameBranch: z.boolean(),
  worktree: worktreeRecord
    .pick({ branch: true, base: true, followsRemote: true, pullRequest: true, formerBranches: true })
    .extend({
      start: commitId,
      baseCommit: commitId,
      merges: z.array(z.object({ tip: commitId, at: commitId.optional() })),
      fork: z
        .object({ url: z.string().regex(/^(?!-|\w+::)/), branch: z.string(), pushed: commitId.optional() })
        .optional(),
      isUntrusted: z.boolean(),
      createdAt: timestamp,
    }),
  untrustedCommits: z.array(commitId),
  headLog: z.array(z.string().regex(/^[\da-f]{40,64} [\da-f]{40,64} [^\n]*$/)),
  /** The tip of the branch that the worktree began on, and the remote's branch that it follows. */
  ownBranch: z.object({ tip: commitId, upstream: systemText.startsWith('refs/').optional() }).optional(),
});
export type Work = z.infer<typeof workSchema>;

export const manifestSchema = z.object({
  version: z.literal(1),
  session: sessionRecord.pick({ stopRequested: true, exitCode: true, pinned: true, dormant: true }).extend({
    name: displayName,
    group: displayName.nullable(),
    run: z.int().nonnegative(),
    cols: terminalSize,
    rows: terminalSize,
    createdAt: timestamp,
    endedAt: timestamp,
  }),
  /** What the agent's command has after that of its profile. */
  args: z.array(systemText),
  /** Where things were on the source. The target only compares these with other paths, and never opens them. */
  paths: z.object({ root: z.string(), cwd: z.string(), session: z.string(), store: z.string().optional() }),
  interruption: interruptionRecord,
  work: workSchema,
  /** What stays behind. */
  notes: z.array(z.string()),
});
export type Manifest = z.infer<typeof manifestSchema>;
