import { PROPOSALS_TABLE } from '../../access/proposals.ts';
import { SHARES_TABLE } from '../../access/shares.ts';
import { ACCESS_TABLES, PAIRED_BY } from '../../access/tables.ts';
import { AGENTS_TABLE } from '../../agents/agent-table.ts';
import { MESSAGES_TABLE } from '../../agents/inbox/message-table.ts';
import { SCHEDULES_TABLE } from '../../agents/scheduling/schedules.ts';
import { LIMITS_TABLE } from '../../agents/scheduling/usage-limits.ts';
import { REQUEST_KEYS_TABLE } from '../../api/request-keys.ts';
import { PULLS_TABLE } from '../../code/pull-requests/tracked.ts';
import { REPOS_TABLE } from '../../code/repos/repos.ts';
import { PLACES_TABLE } from '../../code/worktrees/placing.ts';
import { WORKTREES_TABLE } from '../../code/worktrees/worktrees.ts';
import { RETRIES_TABLE } from '../../notifications/delivery.ts';
import { NOTICES_TABLE } from '../../notifications/notifier.ts';
import { PUSH_TABLES } from '../../notifications/push.ts';
import { ADDRESS_TABLE } from '../../ops/address/table.ts';
import { AUDIT_TABLE } from '../../sessions/audit.ts';
import { PADDED_ENVIRONMENTS, PINS_AND_DORMANCY, SESSIONS_TABLE } from '../../sessions/session-table.ts';
import { ASKS_TABLE } from '../../teams/asks.ts';
import { PROCESSES_TABLE } from '../../teams/processes/record.ts';
import { TICKETS_TABLE } from '../../teams/tickets.ts';
import { ATTENTION_TABLE } from '../../view/unread-state.ts';

/** A migration's number is its place here. Released ones never change; new ones go at the end. */
export const MIGRATIONS = [
  /* 1 */ SESSIONS_TABLE,
  /* 2 */ ACCESS_TABLES,
  /* 3 */ ADDRESS_TABLE,
  /* 4 */ PINS_AND_DORMANCY,
  /* 5 */ AGENTS_TABLE,
  /* 6 */ MESSAGES_TABLE,
  /* 7 */ SCHEDULES_TABLE,
  /* 8 */ LIMITS_TABLE,
  /* 9 */ REPOS_TABLE,
  /* 10 */ WORKTREES_TABLE,
  /* 11 */ PLACES_TABLE,
  /* 12 */ PULLS_TABLE,
  /* 13 */ ATTENTION_TABLE,
  /* 14 */ AUDIT_TABLE,
  /* 15 */ SHARES_TABLE,
  /* 16 */ PROPOSALS_TABLE,
  /* 17 */ NOTICES_TABLE,
  /* 18 */ PUSH_TABLES,
  /* 19 */ RETRIES_TABLE,
  /* 20 */ PROCESSES_TABLE,
  /* 21 */ TICKETS_TABLE,
  /* 22 */ ASKS_TABLE,
  /* 23 */ PAIRED_BY,
  /* 24 */ REQUEST_KEYS_TABLE,
  /* 25 */ PADDED_ENVIRONMENTS,
];
