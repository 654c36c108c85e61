// API schemas for share links, guests, their proposals, and the audit trail.

import * as z from 'zod';
import { DURATION_RULE, parseDuration } from './duration.ts';
import { MAX_GUEST_NAME_LENGTH, MAX_SHARE_DAYS } from './limits.ts';
import { ROLES } from './roles.ts';
import { actorSchema, displayName, timestamp } from './schemas.ts';

const role = z.enum(ROLES);
const history = z.boolean().describe('The link shows the live terminal and all earlier history');

const shows = z
  .enum(['history', 'terminal', 'conversation'])
  .describe(
    "What the link shows. `history`: the terminal and all its history. `terminal`: the terminal since the link was created. `conversation`: an agent's conversation since then, and no terminal. A `terminal` link becomes a `conversation` link if an agent might print an earlier conversation",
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
  expires: lifetime.default('24h').describe('How long the link lasts'),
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

export const createdShareSchema = z.object({
  ...shareSchema.shape,
  url: z.string().describe('The link. It is returned only in this response'),
  reachable: z.boolean().describe('False when only this machine can open the URL'),
  warnings: z.array(z.string()).describe('What the owner should know before sending the link'),
});

export const joinSchema = z.object({
  secret: z.string().max(200).describe('The part of the link after the #'),
  // roam puts the name in quotes before each message from the guest to an agent, so the name must not be able to close
  // those quotes.
  name: displayName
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
    // biome-ignore format: grouped by kind of action
    action: z.enum([
      'joined', 'drove',
      'sent', 'cancelled', 'proposed', 'accepted', 'dropped',
      'approved', 'denied', 'answered',
      'started', 'interrupted', 'stopped', 'respawned',
      'rewound', 'forked', 'archived', 'unarchived', 'moved',
      'ran', 'killed', 'asked', 'refused',
      'shared', 'revoked', 'expired',
    ]),
    detail: z
      .string()
      .describe(
        'The start of the message or dialog, or which link was used. It never contains what was typed in the terminal',
      ),
  })
  .meta({ id: 'AuditEntry' });

export type LinkKind = z.infer<typeof shows>;
export type NewShare = z.output<typeof newShareSchema>;
export type Share = z.infer<typeof shareSchema>;
export type CreatedShare = z.infer<typeof createdShareSchema>;
export type Guest = z.infer<typeof guestSchema>;
export type Proposal = z.infer<typeof proposalSchema>;
export type AuditEntry = z.infer<typeof auditEntrySchema>;
