import type { Conversation } from '@roam/agents/command-line';
import type { Definition } from '@roam/agents/profile/schema';
import type { State } from '@roam/protocol/schemas';
import type { Database } from '../platform/database/database.ts';
import { perSession, perSessionTable } from '../platform/database/per-session.ts';

export const AGENTS_TABLE = perSessionTable('agents');

/** What a dispatched agent has that a plain session lacks. */
export interface AgentRecord {
  profile: string;
  /** The user's definition at dispatch, which stands in if config.toml loses it. */
  definition?: Definition;
  /** The agents that started it, the nearest first. */
  ancestors: string[];
  conversation: Conversation;
  /** The file in which the agent keeps it. */
  transcript?: string;
  /** Of the present run's credential. */
  tokenHash?: string;
  /** The name that it has until its first prompt gives it a better one. */
  placeholderName?: string;
  /** It was running as far as any server saw, bar the moments of a shutdown. */
  resumesAtBoot: boolean;
  /** The last run that an agent stopped, and no person. */
  runStoppedByAgent?: number;
  /** It leads its group, though it has not started every member. */
  isCoordinator?: boolean;
  stallMs?: number;
  /** The `changedAt` of the last moment that its coordinator was told of, or had no need to be. */
  handled?: string;
  /** What it last showed, for when it has no process. */
  last?: { state: State; summary: string | null };
}

export const agentTable = (database: Database) => perSession<AgentRecord>(database, 'agents');
