// What a conversation store remembers between two readings. It is stored in the same transaction as the entries.

import { entryContentSchema } from '@roam/protocol/conversation';
import * as z from 'zod';

/** Both ends belong to the range. They are in milliseconds since 1970. */
const timeRangeSchema = z.object({ from: z.number(), to: z.number() });
export type TimeRange = z.infer<typeof timeRangeSchema>;

/** Where an agent CLI saves one conversation. `name` is the file's path, or the id in the CLI's database. */
export const transcriptSchema = z.object({ format: z.string(), name: z.string() });
export type Transcript = z.infer<typeof transcriptSchema>;

/** The turn that the next entry belongs to. */
const turnSchema = z.object({
  source: z.enum(['transcript', 'hooks', 'inbox']),
  /** The reading of a transcript that gave the last entry. */
  reading: z.int(),
  start: z.number(),
  promptTime: z.number(),
  reportTime: z.number().nullable(),
  /** The position of the turn's prompt, for as long as nothing has followed it. */
  lonePrompt: z.int().optional(),
  /** The turn's prompt, with the start of its text as the transcript has it, while no hook has reported it. */
  unreported: z.object({ position: z.int(), text: z.string() }).optional(),
  /** The same prompt was stored before. */
  isRepeat: z.boolean().optional(),
  /** The transcript is repeating old turns, so entries that are stored already are left out. */
  isCopy: z.boolean().optional(),
  /** The entries that this turn has replaced, as pairs of a likeness and an id. Their successors take their ids. */
  replaced: z.array(z.tuple([z.int(), z.string()])).optional(),
});
export type Turn = z.infer<typeof turnSchema>;

export const stateSchema = z.object({
  /** Differs between two stores, such as a deleted one and its successor. */
  id: z.string(),
  /** Counts the changes to entries. */
  revision: z.int(),
  lastPosition: z.int(),
  latestTime: z.number(),
  /** The source of the latest entry. */
  source: turnSchema.shape.source,
  undone: z.array(timeRangeSchema),
  /** The conversation began with another session's entries. */
  hasInherited: z.boolean(),

  /** The last event that was read. Events up to the time `skipUntil` were read under other numbers. */
  event: z.object({ number: z.int(), time: z.number(), skipUntil: z.number() }),
  /** The id of the last message that was passed in, and the ids of those that were not done then. */
  messages: z.object({ last: z.string().nullable(), open: z.array(z.string()) }),
  lastReport: z.int(),
  /** The agent's hooks report its prompts, so a prompt that none has reported may be an old one. */
  reportsPrompts: z.boolean(),
  /** Hooks or a transcript have given an entry, so the inbox is no longer a source. */
  hasOwnEntries: z.boolean(),

  transcript: transcriptSchema.optional(),
  /** The transcript before that one. The agent may still be writing its end. */
  leftTranscript: transcriptSchema.optional(),
  /** Counts the times that a transcript was read from its start. */
  readings: z.int(),
  /** The time of the last entry that a transcript gave. */
  transcriptTime: z.number(),
  /** The entries up to this position were there before the part of the transcript that is being read now. */
  settledPosition: z.int(),
  turn: turnSchema.optional(),
  /** A prompt that may be a copy. The entry after it, or a hook, will tell. */
  heldPrompt: z.object({ reading: z.int(), entry: entryContentSchema }).optional(),
});
export type StoreState = z.infer<typeof stateSchema>;

export const initialState = (id: string): StoreState => ({
  id,
  revision: 0,
  lastPosition: 0,
  latestTime: 0,
  source: 'inbox',
  undone: [],
  hasInherited: false,
  event: { number: 0, time: 0, skipUntil: 0 },
  messages: { last: null, open: [] },
  lastReport: 0,
  reportsPrompts: false,
  hasOwnEntries: false,
  readings: 0,
  transcriptTime: 0,
  settledPosition: 0,
});
