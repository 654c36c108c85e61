// API schemas for dispatching agents, messages, answers to dialogs, and profiles.

import * as z from 'zod';
import { DIALOG_KEYS } from './dialog-keys.ts';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_MESSAGE_LENGTH, MAX_OPTIONS, MAX_UPLOADS, MIN_PROMPT_LENGTH } from './limits.ts';
import { placementSchema } from './repos.ts';
import {
  actorSchema,
  holdSchema,
  idFromHub,
  newSessionSchema,
  onField,
  queryFlag,
  sessionSchema,
  systemText,
  timestamp,
} from './schemas.ts';
import { PERMISSION_MODES } from './states.ts';

const messageText = z
  .string()
  .max(
    MAX_MESSAGE_LENGTH,
    `must be at most ${MAX_MESSAGE_LENGTH} characters; put longer text in a file, and mention the file`,
  )
  .regex(/[^\s\x00-\x1f\x7f-\x9f]/, 'must not be empty');

/** A value that roam puts on an agent's command line, where it must not be mistaken for a flag. */
const argument = z
  .string()
  .max(200)
  .regex(/^[^\s\0-][^\s\0]*$/, 'must be one word that does not start with "-"');

const files = z
  .array(z.string().regex(/^\w{1,40}$/, "must be an upload's id"))
  .max(MAX_UPLOADS, `must be at most ${MAX_UPLOADS}`)
  .optional()
  .describe('The ids of uploads; their paths are added to the text');

const MIN_INTERVAL_MS = 1000;

/** One of these characters is a syllable or a whole word, so it counts as two letters. */
const SYLLABLES = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/gu;

const isLongEnough = (prompt: string) => [...prompt.trim().replace(SYLLABLES, '..')].length >= MIN_PROMPT_LENGTH;

export const dispatchSchema = newSessionSchema
  .pick({ name: true, group: true, size: true, palette: true, env: true, umask: true, from: true })
  .extend({
    on: onField.describe(
      'The machine to run on, or `auto` for the one with the most room. The default is the server that answers',
    ),
    id: idFromHub,
    messageId: idFromHub,
    cwd: systemText
      .optional()
      .describe(
        "The folder to run in. A relative path starts from `repo`, or else from the calling agent's folder, or else from the home folder",
      ),
    agent: z
      .string()
      .optional()
      .describe(
        "A profile, such as claude or codex. Defaults to the calling agent's profile, or else to the default profile",
      ),
    prompt: messageText
      .refine(
        (text) => isLongEnough(text) || /^[/$]\w/.test(text),
        'That prompt is too short. Describe the task in a few words.',
      )
      .optional(),
    command: z.boolean().optional().describe("The prompt is one of the agent's own commands"),
    files,
    model: argument.optional(),
    subagent: argument.optional(),
    permissionMode: z
      .enum(PERMISSION_MODES)
      .optional()
      .describe(
        "What the agent may do without asking. When an agent dispatches, this defaults to the caller's mode and cannot be looser",
      ),
    resume: z
      .union([z.literal(true), argument])
      .optional()
      .describe('The id of a conversation to resume, or true for the latest conversation in the folder'),
    force: z.boolean().optional().describe('Resume the conversation even if another process may have it open'),
    every: z
      .string()
      .refine((text) => (parseDuration(text) ?? 0) >= MIN_INTERVAL_MS, `${DURATION_RULE}, and at least one second`)
      .optional(),
    coordinator: z
      .boolean()
      .optional()
      .describe("Make the agent the leader of its group, and give it roam's instructions for coordinators"),
    stallAfter: z
      .string()
      .refine(parseDuration, DURATION_RULE)
      .optional()
      .describe('How long the agent may show no progress before its coordinator is told, such as 20m'),
    cron: z.string().max(200).optional(),
    timeZone: z
      .string()
      .max(100)
      .optional()
      .describe(
        "The time zone of `cron`, such as Asia/Tokyo. Defaults to `TZ` in the environment, or else to the server's zone",
      ),
    args: z.array(systemText).optional().describe("Extra arguments for the agent's command line"),
    ...placementSchema.shape,
  });

export const newMessageSchema = z.object({
  messageId: idFromHub,
  text: messageText,
  files,
  now: z
    .boolean()
    .optional()
    .describe('Interrupt the current turn, and deliver this message before other queued messages'),
  command: z.boolean().optional().describe("The text is one of the agent's own commands, such as /compact"),
});

export const messageSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    sender: actorSchema,
    text: z.string(),
    status: z.enum(['queued', 'typed', 'accepted', 'refused', 'unconfirmed', 'cancelled']),
    held: holdSchema.nullable().describe('Why the message is still queued'),
    outcome: z
      .enum(['completed', 'failed', 'interrupted'])
      .nullable()
      .describe('How the turn that this message started ended'),
    reply: z
      .string()
      .nullable()
      .describe(
        "The agent's final reply in that turn, if the agent reports replies. For a refused message, the reason",
      ),
    done: z.boolean().describe('The message has reached its final status'),
    createdAt: timestamp,
  })
  .meta({ id: 'Message' });

const MAX_MESSAGE_PAGE = 1000;

export const messagesQuery = z
  .object({
    limit: z.coerce
      .number<number>()
      .int()
      .min(1)
      .max(MAX_MESSAGE_PAGE)
      .optional()
      .describe(
        'Return only this many messages: the newest, or with `oldest` or `after` the oldest. The default is all',
      ),
    oldest: queryFlag.describe('Count `limit` from the start'),
    before: z.string().optional().describe('Return only the messages before the one with this id'),
    after: z.string().optional().describe('Return only the messages after the one with this id'),
  })
  .refine(({ before, after }) => before === undefined || after === undefined, 'Give `before` or `after`, but not both');
export type MessagesQuery = z.infer<typeof messagesQuery>;

export const answerSchema = z.object({
  dialog: z.string().describe("The id of the dialog, from the session's `prompt` field"),
  choice: z.union([
    z.enum(['approve', 'deny']),
    z.strictObject({ option: z.int().positive() }),
    z.strictObject({ text: messageText }),
    z
      .strictObject({ options: z.array(z.int().positive()).max(MAX_OPTIONS), text: messageText.optional() })
      .describe('For a dialog that has `ticked`: tick these options and no others, and submit them'),
    z.strictObject({ key: z.enum(DIALOG_KEYS) }).describe('Press one key in the dialog, which may then stay open'),
  ]),
});

export const explanationSchema = z.object({
  session: sessionSchema,
  reason: z.string(),
  evidence: z.array(
    z.object({
      source: z.enum(['status', 'hook', 'title', 'screen', 'input']),
      text: z.string(),
      at: timestamp.nullable(),
    }),
  ),
  messages: z.array(messageSchema).describe('The messages that are not done yet'),
});

export const usageLimitSchema = z
  .object({
    agent: z.string(),
    model: z.string().optional().describe('Set if the limit applies only to the models with this in their names'),
    text: z.string().describe("The agent's own message about the limit"),
    resetsAt: timestamp.describe('When the limit resets. If the agent did not say, roam assumes one hour'),
  })
  .meta({ id: 'UsageLimit' });

export const profilesQuery = z.object({
  on: onField,
  path: systemText
    .optional()
    .describe(
      "The PATH to look for the programs on, for a client that sends its own environment with a dispatch. Only the owner's counts",
    ),
});

export const profileInfoSchema = z
  .object({
    name: z.string(),
    command: z.array(z.string()),
    isDefault: z.boolean(),
    installed: z
      .boolean()
      .describe(
        "The program is on the profile's PATH, or else on the given one, or else on that of the server's login shell",
      ),
    model: z.string().nullable().describe('The model to use when a dispatch does not name a model'),
    permissionModes: z.array(z.enum(PERMISSION_MODES)),
    limit: usageLimitSchema.nullable(),
  })
  .meta({ id: 'Profile' });

/** A subagent or a skill that a prompt can name. */
export const offerSchema = z
  .object({
    kind: z.enum(['subagent', 'skill']),
    agent: z.string().describe('The profile that has this subagent or skill'),
    name: z.string(),
    description: z.string(),
    prefix: z.string().describe('The prefix that the agent expects before the name'),
  })
  .meta({ id: 'Offer' });

export const uploadSchema = z.object({ id: z.string(), name: z.string(), size: z.int() });

export type Offer = z.infer<typeof offerSchema>;
export type ProfileInfo = z.infer<typeof profileInfoSchema>;
export type Dispatch = z.infer<typeof dispatchSchema>;
export type MessageRequest = z.infer<typeof newMessageSchema>;
export type Message = z.infer<typeof messageSchema>;
export type Choice = z.infer<typeof answerSchema>['choice'];
export type Explanation = z.infer<typeof explanationSchema>;
export type UsageLimit = z.infer<typeof usageLimitSchema>;
