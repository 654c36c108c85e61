// Links, guests, their proposals and the audit trail, as the API carries them.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_GUEST_NAME_LENGTH, MAX_SHARE_DAYS } from './limits.ts';
import { ROLES } from './roles.ts';
import { actorSchema, label, timestamp } from './schemas.ts';

const role = z.enum(ROLES);
const history = z.boolean().describe('It shows the live terminal and all that came before');

const shows = z
  .enum(['history', 'terminal', 'conversation'])
  .describe(
    "The terminal with all history; the terminal from when the link was made; or an agent's conversation from then, and no terminal. `terminal` becomes `conversation` if an agent may print an earlier one",
  );

const lifetime = z
  .string()
  .refine(parseDuration, DURATION_RULE)
  .refine(
    (text) => (parseDuration(text) ?? 0) <= MAX_SHARE_DAYS * 86_400_000,
    `must be at most ${MAX_SHARE_DAYS} days`,
  );

export const newShareSchema = z.object({
  role: role.default('view'),
  expires: lifetime.default('24h').describe('How long it lasts'),
  history: history.default(false),
});

export const shareSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    sessionName: z.string(),
    role,
    history,
    shows,
    createdAt: timestamp,
    expiresAt: timestamp,
  })
  .meta({ id: 'Share' });

export const madeShareSchema = z.object({
  ...shareSchema.shape,
  url: z.string().describe('It is given only this once'),
  reachable: z.boolean().describe('False when only this machine can open the URL'),
  warnings: z.array(z.string()).describe('What the owner should know before sending it'),
});

export const joinSchema = z.object({
  secret: z.string().max(200).describe("What follows the link's #"),
  // The name stands in quotes before what its guest says to an agent, and must not be able to close them.
  name: label
    .max(MAX_GUEST_NAME_LENGTH, `must be at most ${MAX_GUEST_NAME_LENGTH} characters`)
    .regex(/^[^"[\]\u2028-\u202e\u2066-\u2069]*$/, 'must not contain quotes, brackets or direction marks')
    .refine((name) => /[\p{L}\p{N}]/u.test(name), 'must have a letter or a digit'),
});

export const guestSchema = z
  .object({ id: z.string(), name: z.string(), sessionId: z.string(), role, history, shows, expiresAt: timestamp })
  .meta({ id: 'Guest' });

export const proposalSchema = z
  .object({
    id: z.string(),
    sessionId: z.string(),
    sender: actorSchema,
    text: z.string(),
    status: z.enum(['open', 'accepted', 'dropped']),
    createdAt: timestamp,
  })
  .meta({ id: 'Proposal' });

export const auditEntrySchema = z
  .object({
    time: timestamp,
    actor: actorSchema,
    // biome-ignore format: by kind of deed
    action: z.enum([
      'joined', 'drove',
      'sent', 'cancelled', 'proposed', 'accepted', 'dropped',
      'approved', 'denied', 'answered',
      'started', 'interrupted', 'stopped', 'respawned',
      'ran', 'killed', 'asked', 'refused',
      'shared', 'revoked', 'expired',
    ]),
    detail: z
      .string()
      .describe('The start of a message or a dialog, or which link. Never what was typed in the terminal'),
  })
  .meta({ id: 'AuditEntry' });

export type LinkKind = z.infer<typeof shows>;
export type NewShare = z.output<typeof newShareSchema>;
export type Share = z.infer<typeof shareSchema>;
export type MadeShare = z.infer<typeof madeShareSchema>;
export type Guest = z.infer<typeof guestSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type AuditEntry = z.infer<typeof auditEntrySchema>;
