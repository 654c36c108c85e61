// The stored form of a move: on its hub, on its source (a departure), and on its target (an arrival).

import { actorSchema } from '@roam/protocol/schemas';
import * as z from 'zod';
import { processRecord } from './team.ts';

/** `id` is null for the hub itself. */
const end = z.object({ id: z.string().nullable(), name: z.string() });

export const moveRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  name: z.string(),
  from: end,
  to: end,
  actor: actorSchema,
  /** When to stop waiting for the end of a turn, in milliseconds since 1970. */
  interruptAt: z.number().optional(),
  /** `starting` is stored before the target is told to start. The last three are outcomes, which both ends must still hear of. */
  step: z.enum(['waiting', 'copying', 'starting', 'arrived', 'failed', 'unknown']),
  isCancelled: z.boolean().optional(),
  /** Someone has been told the outcome, so a new server does not tell it again. */
  isReported: z.boolean().optional(),
  /** Why the move has failed. */
  problem: z.string().optional(),
  /** Set if the agent has moved on while `from` was away: the machine that has it now. */
  nowOn: end.optional(),
});
export type MoveRecord = z.infer<typeof moveRecord>;

/** What stopping an agent for a move has cut short. Whichever machine ends up with the agent makes up for it. */
export const interruptionRecord = z.object({
  wasRunning: z.boolean(),
  wasInTurn: z.boolean(),
  /** The agent CLI had background tasks or a schedule of its own. */
  hadOwnWork: z.boolean(),
  /** The text in the agent's input box. */
  draft: z.string().optional(),
  processes: z.array(processRecord.pick({ name: true, command: true, cwd: true, service: true, timeout: true })),
});
export type Interruption = z.infer<typeof interruptionRecord>;

/** A session is frozen for as long as it has this record. */
export const departureRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  /** The target's name on the hub. */
  to: z.string(),
  /** Only while it is `frozen` may the source resume the agent without the hub's word. */
  status: z.enum(['frozen', 'released', 'arrived']),
  interruption: interruptionRecord,
  /** The checkpoint that is in the package. */
  checkpoint: z.string().optional(),
});
export type DepartureRecord = z.infer<typeof departureRecord>;

/** Unless the agent has arrived, a new server deletes all that this names. */
export const arrivalRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  gitDir: z.string(),
  /** A branch that the repository had before, and the commit that it has been advanced from. */
  advanced: z.object({ ref: z.string(), from: z.string(), to: z.string() }).optional(),
  /** Set once the agent has arrived. */
  notes: z.array(z.string()).optional(),
});
export type ArrivalRecord = z.infer<typeof arrivalRecord>;
