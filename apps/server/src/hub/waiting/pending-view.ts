// How a dispatch that waits for a machine looks to clients.

import { nameFrom } from '@roam/agents/state/summary';
import type { Dispatch, Message } from '@roam/protocol/agents';
import { AUTO_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { DEFAULT_SIZE } from '@roam/protocol/terminal';
import { repoNameFrom } from '../../code/repos/names.ts';
import type { PendingDispatchRecord } from '../../platform/database/records/machine.ts';

export function firstMessageOf(
  { id, messageId, person, request, createdAt, failure }: PendingDispatchRecord,
  reason: string,
): Message | undefined {
  const { prompt, cron } = request as Dispatch;
  if (prompt === undefined || cron !== undefined) return undefined;
  return {
    ...{ id: messageId, sessionId: id, text: prompt, createdAt, outcome: null },
    sender: { kind: 'owner', id: null, name: person.name },
    status: failure ? 'refused' : 'queued',
    held: failure ? null : { reason: 'machine', text: reason },
    reply: failure?.text ?? null,
    done: failure !== undefined,
  };
}

export function pendingView(record: PendingDispatchRecord, reason: string, baseUrl: string): Session {
  const { id, createdAt, failure } = record;
  const { name, prompt, agent = null, group = null, repo, size, coordinator = false } = record.request as Dispatch;
  const held = firstMessageOf(record, reason)?.held ?? null;
  const waitingState = { state: 'waiting', process: 'sleeping', dormant: 'queued' } as const;
  const endedState = { state: failure?.isStop ? 'stopped' : 'failed', process: 'exited', dormant: null } as const;
  return {
    ...{ id, createdAt, agent, group, isCoordinator: coordinator, ...(size ?? DEFAULT_SIZE) },
    name: name ?? ((prompt && nameFrom(prompt)) || agent || id),
    url: `${baseUrl}/s/${id}`,
    repo: repo === undefined ? null : repoNameFrom(repo),
    ...{ machine: AUTO_MACHINE, reachable: true, lastSeenAt: null, move: null },
    ...(failure ? endedState : waitingState),
    summary: failure?.text ?? reason,
    inbox: { waiting: Number(held !== null), held },
    endedAt: failure?.time ?? null,
    changedAt: failure?.time ?? createdAt,
    position: -Date.parse(createdAt),

    // It has none of these until it starts.
    ...{ command: [], cwd: '', shell: null, pid: null, exitCode: null, run: 0, archivedAt: null },
    ...{ clients: 0, attached: [], present: [], shares: 0, proposals: 0, muted: false, unseen: false, pinned: false },
    ...{ suggestion: null, prompt: null, conversation: null, startedBy: null, coordinator: null, processes: 0 },
    ...{ schedule: null, resetsAt: null, warnings: [] },
    ...{ worktree: null, changes: null, readyForReview: false, merged: false, pullRequests: [] },
  };
}
