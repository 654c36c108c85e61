import { ACCESS_TABLES, PAIRED_BY } from '../access/tables.ts';
import { ADDRESS_TABLE } from '../address/table.ts';
import { AGENTS_TABLE } from '../agents/table.ts';
import { ASKS_TABLE } from '../asks/asks.ts';
import { ATTENTION_TABLE } from '../attention/attention.ts';
import { AUDIT_TABLE } from '../audit/audit.ts';
import { REQUEST_KEYS_TABLE } from '../http/request-keys.ts';
import { MESSAGES_TABLE } from '../inbox/table.ts';
import { LIMITS_TABLE } from '../lifecycle/limits.ts';
import { SCHEDULES_TABLE } from '../lifecycle/schedules.ts';
import { RETRIES_TABLE } from '../notifications/delivery.ts';
import { NOTICES_TABLE } from '../notifications/notifier.ts';
import { PUSH_TABLES } from '../notifications/push.ts';
import { PROCESSES_TABLE } from '../processes/record.ts';
import { PULLS_TABLE } from '../pulls/tracked.ts';
import { REPOS_TABLE } from '../repos/repos.ts';
import { PADDED_ENVIRONMENTS, PINS_AND_DORMANCY, SESSIONS_TABLE } from '../sessions/table.ts';
import { PROPOSALS_TABLE } from '../sharing/proposals.ts';
import { SHARES_TABLE } from '../sharing/shares.ts';
import { TICKETS_TABLE } from '../tickets/tickets.ts';
import { PLACES_TABLE } from '../worktrees/placing.ts';
import { WORKTREES_TABLE } from '../worktrees/worktrees.ts';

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
