// Dispatches, messages, answers and profiles, as the API carries them.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_MESSAGE_LENGTH, MAX_UPLOADS, MIN_PROMPT_LENGTH } from './limits.ts';
import { placementSchema } from './repos.ts';
import { actorSchema, holdSchema, newSessionSchema, sessionSchema, systemText, timestamp } from './schemas.ts';
import { PERMISSION_MODES } from './states.ts';

const messageText = z
  .string()
  .max(MAX_MESSAGE_LENGTH, `must be at most ${MAX_MESSAGE_LENGTH} characters; put more in a file, and name that`)
  .regex(/[^\s\x00-\x1f\x7f-\x9f]/, 'must not be empty');

/** It goes on an agent's command line, where it must not pass for a flag. */
const argument = z
  .string()
  .max(200)
  .regex(/^[^\s\0-][^\s\0]*$/, 'must be one word that does not start with "-"');

const files = z
  .array(z.string().regex(/^\w{1,40}$/, "must be an upload's id"))
  .max(MAX_UPLOADS, `must be at most ${MAX_UPLOADS}`)
  .optional()
  .describe('Uploads, whose paths are added to the text');

const MIN_INTERVAL_MS = 1000;

export const dispatchSchema = newSessionSchema
  .pick({ name: true, group: true, size: true, palette: true, env: true, umask: true })
  .extend({
    cwd: systemText
      .optional()
      .describe('Absolute, or within `repo`, the folder of the agent that asks, or the home folder'),
    agent: z
      .string()
      .optional()
      .describe('A profile, such as claude, codex or gemini; otherwise that of the agent that asks, or the default'),
    prompt: messageText
      .refine(
        (text) => [...text.trim()].length >= MIN_PROMPT_LENGTH || /^[/$]\w/.test(text),
        `has under ${MIN_PROMPT_LENGTH} characters, which looks like a slip`,
      )
      .optional(),
    command: z.boolean().optional().describe("The prompt is one of the agent's own commands"),
    files,
    model: argument.optional(),
    subagent: argument.optional(),
    permissionMode: z
      .enum(PERMISSION_MODES)
      .optional()
      .describe('From an agent, its own by default, and never a looser one'),
    resume: z
      .union([z.literal(true), argument])
      .optional()
      .describe("A conversation's id, or true for the folder's latest"),
    every: z
      .string()
      .refine((text) => (parseDuration(text) ?? 0) >= MIN_INTERVAL_MS, `${DURATION_RULE}, and a second or more`)
      .optional(),
    coordinator: z.boolean().optional().describe("It leads its group, and gets roam's instructions for that"),
    stallAfter: z
      .string()
      .refine(parseDuration, DURATION_RULE)
      .optional()
      .describe('How long it may show no progress before its coordinator is told, such as 20m'),
    cron: z.string().max(200).optional(),
    args: z.array(systemText).optional().describe("For the agent's own command line"),
    ...placementSchema.shape,
  });

export const newMessageSchema = z.object({
  text: messageText,
  files,
  now: z.boolean().optional().describe('Interrupt the present turn, and go before other messages'),
  command: z.boolean().optional().describe("It is one of the agent's own commands, such as /compact"),
});

export const messageSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    sender: actorSchema,
    text: z.string(),
    status: z.enum(['queued', 'typed', 'accepted', 'unconfirmed', 'cancelled']),
    held: holdSchema.nullable().describe('Why it is still queued'),
    outcome: z.enum(['completed', 'failed', 'interrupted']).nullable().describe('How the turn that it began ended'),
    reply: z.string().nullable().describe("The agent's last words in that turn, if it reports them"),
    done: z.boolean().describe('Nothing more will happen to it'),
    createdAt: timestamp,
  })
  .meta({ id: 'Message' });

export const answerSchema = z.object({
  dialog: z.string().describe("The id in the session's `prompt`"),
  choice: z.union([
    z.enum(['approve', 'deny']),
    z.strictObject({ option: z.int().positive() }),
    z.strictObject({ text: messageText }),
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
  messages: z.array(messageSchema).describe('Those that are not done'),
});

const usageLimitSchema = z
  .object({
    agent: z.string(),
    text: z.string().describe("In the agent's words"),
    resetsAt: timestamp.describe('An hour on, if the agent did not say'),
  })
  .meta({ id: 'UsageLimit' });

export const profileInfoSchema = z
  .object({
    name: z.string(),
    command: z.array(z.string()),
    isDefault: z.boolean(),
    model: z.string().nullable().describe('Used unless a dispatch names another'),
    permissionModes: z.array(z.enum(PERMISSION_MODES)),
    limit: usageLimitSchema.nullable(),
  })
  .meta({ id: 'Profile' });

export const offerSchema = z
  .object({
    kind: z.enum(['subagent', 'skill']),
    agent: z.string().describe('The profile that has it'),
    name: z.string(),
    description: z.string(),
    prefix: z.string().describe('What the agent wants before its name'),
  })
  .meta({ id: 'Offer' });

export const uploadSchema = z.object({ id: z.string(), name: z.string(), size: z.int() });

export type Offer = z.infer<typeof offerSchema>;
export type ProfileInfo = z.infer<typeof profileInfoSchema>;
export type Dispatch = z.infer<typeof dispatchSchema>;
export type Message = z.infer<typeof messageSchema>;
export type Choice = z.infer<typeof answerSchema>['choice'];
export type Explanation = z.infer<typeof explanationSchema>;
export type UsageLimit = z.infer<typeof usageLimitSchema>;
