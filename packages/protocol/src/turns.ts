// API schemas for an agent's turns, and for rewinding and forking them.

import * as z from 'zod';
import { dispatchSchema } from './agents.ts';
import { MAX_TURN_PATHS, MAX_TURN_PROMPT, MAX_TURNS } from './limits.ts';
import { changesSchema, checkpointId, turnNumber } from './repos.ts';
import { queryFlag, sessionSchema, timestamp } from './schemas.ts';

export const turnChangesSchema = z.object({
  files: z.int(),
  insertions: z.int(),
  deletions: z.int(),
  paths: z.array(z.string()).describe(`The first ${MAX_TURN_PATHS} of the files`),
  leftOut: z.array(z.string()).describe('The first of the files and folders that the checkpoint does not hold'),
});

const turnSchema = z
  .object({
    number: z.int().describe('Counts from 1. A rewind never changes it'),
    startedAt: timestamp,
    endedAt: timestamp.nullable().describe('Null while the turn is under way'),
    prompt: z
      .string()
      .nullable()
      .describe(`The first ${MAX_TURN_PROMPT} characters, or null if the agent does not report them`),
    undone: z.boolean().describe('A rewind has taken the turn back'),
    checkpoint: checkpointId.nullable().describe('The checkpoint at the end of the turn, if there is one'),
    changes: turnChangesSchema.nullable(),
    problem: z.string().nullable().describe('Why a turn that has ended has no checkpoint'),
  })
  .meta({ id: 'Turn' });

export const turnsQuery = z.object({
  limit: z.coerce
    .number<number>()
    .int()
    .min(1)
    .max(MAX_TURNS)
    .default(100)
    .describe('Return only this many turns, from the end'),
  before: turnNumber.optional().describe('Return only the turns before this one'),
});

export const turnsSchema = z.object({
  turns: z.array(turnSchema).describe('Oldest first'),
  hasEarlier: z.boolean(),
  lastRewind: z
    .object({ turn: z.int(), time: timestamp })
    .nullable()
    .describe('The rewind that `undo` would take back'),
});

export const lookSchema = z.object({
  since: z
    .object({ checkpoint: checkpointId, time: timestamp })
    .nullable()
    .describe('The look before this one, if there was one'),
});

const TURN = 'The turn whose end to go back to; 0 is the start';
const UNDO = 'Instead of `turn`: take the last rewind back';

export const rewindQuery = z.object({ turn: turnNumber.optional().describe(TURN), undo: queryFlag.describe(UNDO) });

export const rewindSchema = z.object({
  turn: z.int32().min(0).optional().describe(TURN),
  undo: z.boolean().optional().describe(UNDO),
  confirm: checkpointId
    .optional()
    .describe("A preview's `checkpoint`. The rewind is refused if the files have changed since"),
  force: z.boolean().optional().describe('Rewind a shared folder without a preview'),
});

export const rewindPreviewSchema = z.object({
  turn: z.int().describe('The last turn that will count afterwards'),
  checkpoint: checkpointId.describe('The files as they are before the rewind'),
  changes: changesSchema.describe('What happens to the files, and the commits that leave the branch'),
  conversation: z
    .enum(['cut', 'told', 'kept'])
    .describe(
      '`cut`: it goes back too. `told`: it cannot, so the agent is told what was undone. `kept`: it is at that point already',
    ),
  shared: z
    .string()
    .nullable()
    .describe('Who else may have changed this folder. If this is set, a rewind needs `confirm` or `force`'),
  notes: z.array(z.string()).describe('Sentences on what is and is not undone'),
});

export const rewoundSchema = rewindPreviewSchema
  .pick({ turn: true, checkpoint: true, conversation: true, notes: true })
  .extend({ session: sessionSchema, summary: z.string().describe('A sentence for the user that says what was done') });

export const forkSchema = dispatchSchema
  .pick({ name: true, agent: true, prompt: true, env: true, umask: true, size: true, palette: true, trust: true })
  .extend({
    turn: z.int32().min(0).optional().describe('The turn whose end to start from. By default the fork starts from now'),
  });

export const forkedSchema = z.object({
  session: sessionSchema,
  conversation: z
    .enum(['copied', 'hand-over', 'none'])
    .describe(
      'How the new agent got the conversation so far: as its own, as a written hand-over, or not at all because there was none',
    ),
});

export type Turn = z.infer<typeof turnSchema>;
export type TurnsQuery = z.infer<typeof turnsQuery>;
export type Rewind = z.infer<typeof rewindSchema>;
export type RewindPreview = z.infer<typeof rewindPreviewSchema>;
export type Rewound = z.infer<typeof rewoundSchema>;
export type Fork = z.infer<typeof forkSchema>;
export type Forked = z.infer<typeof forkedSchema>;
