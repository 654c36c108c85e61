import type { AttachedClient, Session } from '@roam/protocol/schemas';
import type { SessionRecord } from '../platform/database/records/session.ts';

/** What every session has. Other capabilities lay what they know over it. */
export function describeRecord(
  record: SessionRecord,
  live: { url: string; pid: number | undefined; attached: AttachedClient[] },
): Session {
  const { id, name, command, cwd, group, cols, rows, run, createdAt, endedAt, pinned, dormant } = record;
  const { url, pid = null, attached } = live;
  const isAlive = endedAt === null;
  const endState = record.stopRequested ? 'stopped' : record.exitCode === 0 ? 'completed' : 'failed';
  return {
    ...{ id, name, url, command, cwd, group },
    state: isAlive ? 'running' : endState,
    process: isAlive ? 'alive' : 'exited',
    pid,
    // The code of a stop that roam made for its own reasons says nothing of the agent's work.
    exitCode: dormant ? null : record.exitCode,
    ...{ cols, rows, clients: attached.length, attached, run, createdAt, endedAt: run === 0 ? null : endedAt },
    ...{ pinned, dormant, agent: null, summary: null, prompt: null, conversation: null, startedBy: null },
    ...{ suggestion: null, changedAt: endedAt ?? createdAt, unseen: false, position: 0 },
    ...{ present: [], shares: 0, proposals: 0, muted: false, coordinator: null, processes: 0 },
    ...{ inbox: { waiting: 0, held: null }, schedule: null, resetsAt: null, warnings: [] },
    ...{ repo: null, worktree: null, changes: null, readyForReview: false, merged: false, pullRequests: [] },
  };
}
