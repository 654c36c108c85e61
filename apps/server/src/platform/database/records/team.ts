// The stored form of background processes, tickets and go-ahead questions.

import { askSchema } from '@roam/protocol/teams';
import * as z from 'zod';

/** How a background process ended. Its runner writes the same object to the process's exit file. */
export const processExit = z.object({
  time: z.number(),
  code: z.int().nullable(),
  signal: z.string().nullable(),
  cause: z.enum(['killed', 'timed-out']).optional(),
});

const killRequest = z.object({
  /** Completes the sentence "It was killed by …". */
  by: z.string(),
  /** If true, the owning session gets no notice, because it asked for the kill or is being removed. */
  isSilent: z.boolean().optional(),
});
export type KillRequest = z.infer<typeof killRequest>;

/** No environment is stored, because a process is never started a second time. No pid is stored, because pids are reused. */
export const processRecord = z.object({
  id: z.string(),
  name: z.string(),
  command: z.array(z.string()),
  cwd: z.string(),
  service: z.boolean(),
  timeout: z.string().nullable(),
  startedAt: z.string(),
  /** The session that owns the process. */
  sessionId: z.string().nullable(),
  /**
   * Whether the owning session gets a notice when the process ends. Only agents do, since a shell would run the
   * notice's text.
   */
  wakes: z.boolean(),
  killing: killRequest.optional(),
  /**
   * The exit is stored in the same transaction as the owner's notice. `isLost` means that the runner died without
   * reporting it.
   */
  exit: processExit.extend({ isLost: z.boolean().optional() }).optional(),
});
export type ProcessRecord = z.infer<typeof processRecord>;

export const askRecord = askSchema.omit({ session: true }).extend({ sessionId: z.string() });
export type AskRecord = z.infer<typeof askRecord>;
