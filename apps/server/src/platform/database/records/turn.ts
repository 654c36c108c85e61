// The stored form of turns and rewinds. The checkpoints themselves are in git.

import { turnChangesSchema } from '@roam/protocol/turns';
import * as z from 'zod';

/** A checkpoint's commit, and where it was taken. */
const savedCheckpoint = z.object({ id: z.string(), root: z.string(), gitDir: z.string() });
export type SavedCheckpoint = z.infer<typeof savedCheckpoint>;

export const turnRecord = z.object({
  number: z.int(),
  /** The turn that this one follows, or 0. After a rewind that is not the number before its own. */
  parent: z.int(),
  isUndone: z.boolean(),
  /** The run and the event with which it began. `event` is absent if only the screen showed the turn. */
  run: z.int(),
  event: z.int().optional(),
  startedAt: z.number(),
  endedAt: z.number().optional(),
  prompt: z.string().optional(),
  /** The agent CLI's id for its conversation, at the end of the turn. */
  conversation: z.string().nullable(),
  before: savedCheckpoint.optional(),
  after: savedCheckpoint.optional(),
  changes: turnChangesSchema.optional(),
  /** Why there is no `after`. A turn that has neither is pending. */
  problem: z.string().optional(),
});
export type TurnRecord = z.infer<typeof turnRecord>;

const look = z.object({ checkpoint: z.string(), time: z.number() });

/** The `checkpoints` table: a session's checkpoints that belong to no one turn. */
export const checkpointsRecord = z.object({
  /** The repositories that have a ref for this session. */
  gitDirs: z.array(z.string()),
  /** The last checkpoint that was taken between turns. */
  latest: savedCheckpoint.optional(),
  /** When a person last looked at the changes, and the time before that. */
  lastLook: look.optional(),
  earlierLook: look.optional(),
});
export type CheckpointsRecord = z.infer<typeof checkpointsRecord>;

const conversation = z.object({ id: z.string().nullable(), isStarted: z.boolean() });
const branchTip = z.object({ ref: z.string(), tip: z.string().nullable() });

/** A rewind, or the undo of one. It is stored before any file changes, with all that it takes to finish it. */
export const rewindRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  time: z.number(),
  status: z.enum(['begun', 'done', 'undone']),
  /** The id of the rewind that this one takes back. */
  undoes: z.string().optional(),
  /** The last turn that counts, before and after. */
  fromTurn: z.int(),
  toTurn: z.int(),
  from: savedCheckpoint,
  to: z.string(),
  head: z.enum(['restore', 'keep']),
  /** Where the checkpoint's branch was, if another one was checked out. */
  otherBranch: branchTip.optional(),
  /** For an undo: that branch, to be put back. */
  resetBranch: branchTip.optional(),
  fromConversation: conversation.optional(),
  /** Set if the conversation goes back too. */
  toConversation: conversation.optional(),
  /** What the agent is told, if its conversation cannot go back. */
  notice: z.string().optional(),
  summary: z.string(),
  notes: z.array(z.string()),
});
export type RewindRecord = z.infer<typeof rewindRecord>;
