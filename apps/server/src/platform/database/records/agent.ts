// The stored form of dispatched agents, their messages and their schedules.

import { definitionSchema } from '@roam/agents/profiles';
import { messageSchema } from '@roam/protocol/agents';
import { STATES } from '@roam/protocol/states';
import * as z from 'zod';

/** What is stored for a dispatched agent, in addition to its session. */
export const agentRecord = z.object({
  profile: z.string(),
  /** The profile as config.toml defined it at the dispatch. It is used if the user later deletes the definition. */
  definition: definitionSchema.optional(),
  /** The session ids of the agent that started this one, of the agent that started that one, and so on. */
  ancestors: z.array(z.string()),
  conversation: z.object({ id: z.string().nullable(), isStarted: z.boolean() }),
  /** The agent began with another agent's files and conversation. */
  isFork: z.boolean().optional(),
  /** Set by a rewind: the number of the last run before it. What that run reports of its conversation no longer counts. */
  rewoundAfterRun: z.int().optional(),
  /** The conversations that the agent has had before, to which a rewind can return. `isRewound` if a rewind left it. */
  earlierConversations: z.array(z.object({ id: z.string(), isRewound: z.boolean() })).optional(),
  /** Set if the user has left `conversation`, and no hook has named the new one: the start of its id, or ''. */
  switchedTo: z.string().optional(),
  /** The path of the file in which the agent CLI saves the conversation. */
  transcript: z.string().optional(),
  /** Names the conversation and the ended run of which roam's copy of the transcript is complete. */
  keptAt: z.string().optional(),
  /** The hash of the token that was issued to the current run. */
  tokenHash: z.string().optional(),
  /** The session's temporary name, which its first prompt replaces. */
  placeholderName: z.string().optional(),
  /** The session's name, if roam made it from an adopted conversation's first prompt, or from a fork's source. Guests must not see that. */
  adoptedName: z.string().optional(),
  /** Whether the agent should be resumed if the next server finds that a reboot has ended it. */
  resumesAtBoot: z.boolean(),
  /** The number of the last run that was stopped by an agent and not by a person. */
  runStoppedByAgent: z.int().optional(),
  /** The agent was dispatched to lead its group, including the members that a person starts. */
  isCoordinator: z.boolean().optional(),
  /** How long the agent may show no progress before its coordinator is told. */
  stallMs: z.number().optional(),
  /** The session's `changedAt` when roam last decided whether to tell its coordinator of a new state. */
  handled: z.string().optional(),
  /** The agent's last state and summary, which are shown while it has no process. */
  last: z.object({ state: z.enum(STATES), summary: z.string().nullable() }).optional(),
  /** The target of a move whose outcome is unknown. Only a respawn starts this copy of the agent, and a message does not. */
  mayRunOn: z.string().optional(),
  /** The run that a move has started, and how the agent's last turn had ended. That is shown until the agent gets input. */
  afterMove: z
    .object({ run: z.int(), state: z.enum(['completed', 'failed']).optional(), summary: z.string().nullable() })
    .optional(),
});
export type AgentRecord = z.infer<typeof agentRecord>;

export const messageRecord = messageSchema.omit({ held: true }).extend({
  /** The message was sent to an agent, so it must not be typed into a shell that the agent has since exited to. */
  isForAgent: z.boolean(),
  /** The paired device that sent or accepted the message. Revoking that device cancels the message. */
  deviceId: z.string().optional(),
  /** The message was typed at a password prompt, so its text is erased once it is done. */
  isSecret: z.boolean().optional(),
  /** The text is a command of the agent CLI, such as `/compact`. */
  isCommand: z.boolean().optional(),
  /** The message goes ahead of the others in the queue. */
  isUrgent: z.boolean().optional(),
  isScheduled: z.boolean().optional(),
  /** A person has told roam to type the message in spite of a hold. */
  isReleased: z.boolean().optional(),
  /** The message is a system notice from roam. Further notices are appended to it while it is queued. */
  isBulletin: z.boolean().optional(),
  /** The message is a guest's proposal that the owner has accepted. */
  isAccepted: z.boolean().optional(),
  /** How many times the message was queued again because a set-up dialog opened before roam could press Enter. */
  setbacks: z.int().optional(),
  /** The run of the session that the message was typed into. */
  run: z.int().optional(),
});
export type MessageRecord = z.infer<typeof messageRecord>;

/** The fields of a message that its sender chooses. */
const newMessage = messageRecord
  .pick({
    sender: true,
    deviceId: true,
    text: true,
    isCommand: true,
    isUrgent: true,
    isScheduled: true,
    isAccepted: true,
    isBulletin: true,
  })
  .extend({ isForAgent: z.boolean().optional() });
export type NewMessage = z.infer<typeof newMessage>;

export const scheduleRecord = z.object({
  every: z.string().optional(),
  cron: z.string().optional(),
  timeZone: z.string().optional(),
  /** The message that each run sends. */
  letter: newMessage,
  runs: z.int(),
  /** When the next run is due. It is absent once a cron expression matches no future time. */
  next: z.number().optional(),
  /** The agent was stopped, and has not been respawned since. A ticket or a message may have started it again. */
  isPaused: z.boolean().optional(),
});
export type ScheduleRecord = z.infer<typeof scheduleRecord>;

/** The latest usage limit of a profile, or of one of its models. It is kept after its reset, so that an old error on a screen is not taken for a new limit. */
export const usageLimitRecord = z.object({
  agent: z.string(),
  /** The limit applies to the models that have this in their names, in lower case. For all models it is ''. */
  model: z.string(),
  text: z.string(),
  reachedAt: z.number(),
  resetsAt: z.number(),
  /** 1 once the limit has reset and all of its agents have been released. */
  isOver: z.literal([0, 1]),
});
export type UsageLimitRecord = z.infer<typeof usageLimitRecord>;
