// The stored form of a hub's machines and of what waits for them, and of the hub that a machine has joined.

import { ROLES } from '@roam/protocol/roles';
import * as z from 'zod';
import { notifiedRecord } from './notification.ts';

const access = z.discriminatedUnion('kind', [
  /** `env` has the variables with which `ssh` and the SSH agent were found when the machine was added. */
  z.object({ kind: z.literal('ssh'), address: z.string(), env: z.record(z.string(), z.string()) }),
  z.object({ kind: z.literal('url'), address: z.string() }),
  /** `isPool` is set if the machine joined with the token in `join_token_file`. */
  z.object({ kind: z.literal('joined'), isPool: z.boolean() }),
]);

export const machineRecord = z.object({
  id: z.string(),
  name: z.string(),
  access,
  /** The token with which the hub acts as the owner of the machine. */
  token: z.string(),
  /** The machine's own id for itself, once it has said so. */
  serverId: z.string().optional(),
  version: z.string().optional(),
  /** The operations that the machine's version does not have, and the fields that it does not know, as `NAME field`. */
  lacks: z.array(z.string()),
  isDraining: z.boolean(),
  /** Set once a worker that is shutting down has no session left, not even in its archive. */
  isEmptied: z.boolean().optional(),
  lastSeenAt: z.string().optional(),
  /** The hub's devices that were revoked, of which the machine has not heard yet. */
  revokedDevices: z.array(z.string()),
});
export type MachineRecord = z.infer<typeof machineRecord>;

export const joinTokenRecord = z.object({
  secretHash: z.string(),
  usesLeft: z.int(),
  expiresAt: z.string(),
  /** The id of the paired device that made the link. */
  madeBy: z.string().optional(),
});
export type JoinTokenRecord = z.infer<typeof joinTokenRecord>;

export const joinedHubRecord = z.object({
  url: z.string(),
  name: z.string(),
  /** The token with which this machine dials the hub. */
  token: z.string(),
  /** The paired device that stands for the hub. */
  deviceId: z.string(),
});
export type JoinedHubRecord = z.infer<typeof joinedHubRecord>;

/** What the hub itself keeps about a session on another machine: its place in the list, and what was notified. */
export const remoteMarkRecord = notifiedRecord
  .omit({ muted: true })
  .extend({ id: z.string(), name: z.string(), position: z.number().optional() });
export type RemoteMarkRecord = z.infer<typeof remoteMarkRecord>;

/** What the hub needs to let in the guests of a session on another machine. That machine has the link itself. */
export const remoteShareRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  role: z.enum(ROLES),
  shows: z.enum(['history', 'terminal', 'conversation']),
  secretHash: z.string(),
  createdAt: z.string(),
  expiresAt: z.string(),
  madeBy: z.string().optional(),
  /** The link was revoked at the hub, and its machine has not been told yet. */
  isRevoked: z.boolean().optional(),
});
export type RemoteShareRecord = z.infer<typeof remoteShareRecord>;

/** The owner's device on the hub, or the hub's local CLI. */
const person = z.object({ id: z.string(), name: z.string() });

/** A message that waits at the hub for its session's machine. */
export const outboxRecord = z.object({
  id: z.string(),
  sessionId: z.string(),
  person,
  text: z.string(),
  files: z.array(z.string()).optional(),
  isCommand: z.boolean().optional(),
  createdAt: z.string(),
  /** The message was sent and no answer came, so the machine may have it. */
  mayHaveArrived: z.boolean().optional(),
  /** `withdrawn`: it was cancelled after it may have arrived, so the machine must still be told. */
  status: z.enum(['queued', 'withdrawn', 'cancelled', 'refused']),
  /** Why the machine refused it. */
  reason: z.string().optional(),
});
export type OutboxRecord = z.infer<typeof outboxRecord>;

/** A dispatch that no machine has confirmed yet. */
export const pendingDispatchRecord = z.object({
  id: z.string(),
  messageId: z.string(),
  person,
  /** The body of `POST /agents`, without an environment. */
  request: z.record(z.string(), z.unknown()),
  createdAt: z.string(),
  /** The machine that it has been sent to. It must go to no other until that machine has refused it. */
  machineId: z.string().optional(),
  /** Set once it has been refused for good, or stopped. */
  failure: z.object({ time: z.string(), text: z.string(), isStop: z.boolean().optional() }).optional(),
});
export type PendingDispatchRecord = z.infer<typeof pendingDispatchRecord>;
