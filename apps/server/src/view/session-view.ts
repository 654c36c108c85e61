// Builds the `Session` object that clients get. CONTRIBUTING.md lists the steps for adding a field.
// The view is only for clients. Server logic asks the module that owns a fact.

import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session, State } from '@roam/protocol/schemas';
import type { Presence } from '../access/presence.ts';
import type { Proposals } from '../access/proposals.ts';
import type { Shares } from '../access/shares.ts';
import { type Schedules, timeZoneOf } from '../agents/scheduling/schedules.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { VersionWarnings } from '../agents/version-warnings.ts';
import type { PullRequests } from '../code/pull-requests/pull-requests.ts';
import { toPullRequest } from '../code/pull-requests/tracked.ts';
import type { SessionWorkdirs } from '../code/worktrees/session-workdirs.ts';
import type { Worktree } from '../code/worktrees/worktree.ts';
import type { Worktrees } from '../code/worktrees/worktrees.ts';
import { holderUnreachableError } from '../sessions/errors.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import type { Shells } from '../sessions/shells/shells.ts';
import type { Teams } from '../teams/teams.ts';
import { resolveState } from './session-state.ts';
import { gatherStateFacts, type StateSources } from './state-facts.ts';
import type { UnreadState } from './unread-state.ts';

export interface ViewSources extends StateSources {
  baseUrl(): string;
  shells: Shells;
  schedules: Schedules;
  versionWarnings: VersionWarnings;
  workdirs: SessionWorkdirs;
  worktrees: Worktrees;
  pulls: PullRequests;
  teams: Teams;
  presence: Presence;
  shares: Shares;
  proposals: Proposals;
  unread: UnreadState;
  /** Muting belongs to the notifications folder, which this folder may not import. */
  isMuted(session: ManagedSession): boolean;
}

const isoOrNull = (time: number | undefined) => (time === undefined ? null : new Date(time).toISOString());

/** Never throws, even for a session that has been removed. Its cost does not grow with the number of sessions. */
export function buildSessionView(sources: ViewSources, agent: SessionAgent): Session {
  const { inbox, schedules, workdirs, worktrees, pulls, teams, processes, presence, shares, proposals, unread } =
    sources;
  const { session } = agent;
  const { id, name, command, cwd, group, cols, rows, run, createdAt, endedAt, exitCode, pinned, dormant, archivedAt } =
    session.record;

  const facts = gatherStateFacts(sources, agent);
  const { state, summary, prompt } = resolveState(facts);
  // An open go-ahead question does not change whether the agent's turn is over.
  const turnState = facts.goAhead ? resolveState({ ...facts, goAhead: undefined }).state : state;

  const { position, changedAt, unseen } = unread.of(session);
  const undeliveredCount = inbox.undelivered(agent).length;
  const schedule = schedules.of(agent);
  const nextRunAt = isoOrNull(schedules.nextRunAt(agent));
  const isBetweenRuns =
    nextRunAt !== null && undeliveredCount === 0 && ['idle', 'completed', 'failed'].includes(turnState);
  const worktree = worktrees.of(session);
  const archive = session.isArchived ? worktrees.archives.get(id) : undefined;
  const stats = (worktree?.record ?? archive?.worktree)?.seen;
  const changes = stats?.counts ?? null;
  const hasAgentChanges = agent.profile !== undefined && changes !== null;

  return {
    id,
    name,
    url: `${sources.baseUrl()}/s/${id}`,
    machine: LOCAL_MACHINE,
    reachable: true,
    lastSeenAt: null,
    move: session.move,
    command,
    cwd,
    shell: sources.shells.of(session),
    group,
    run,
    createdAt,
    // A queued agent has an `endedAt` only so that it counts as not running.
    endedAt: run === 0 ? null : endedAt,
    archivedAt,
    // When roam stops an agent for its own reasons, the exit code says nothing about the agent's work.
    exitCode: dormant ? null : exitCode,
    dormant,
    pinned,
    cols,
    rows,
    pid: session.pid ?? null,
    process: dormant === 'queued' || isBetweenRuns ? 'sleeping' : session.isAlive ? 'alive' : 'exited',

    state,
    summary,
    prompt,
    resetsAt: facts.usageLimit?.resetsAt ?? null,
    changedAt,
    unseen: unseen && !archivedAt,
    position,
    muted: sources.isMuted(session),
    warnings: archivedAt ? [] : warningsFor(sources, agent),

    agent: agent.profile?.name ?? null,
    conversation: agent.conversationId,
    suggestion: (!dormant && agent.activity?.suggestion) || null,
    inbox: { waiting: undeliveredCount, held: inbox.holdOn(agent) ?? null },
    schedule: schedule
      ? {
          every: schedule.every ?? null,
          cron: schedule.cron ?? null,
          timeZone: timeZoneOf(schedule),
          runs: schedule.runs,
          nextRunAt,
        }
      : null,

    startedBy: agent.record?.ancestors[0] ?? null,
    coordinator: teams.coordinatorOf(agent)?.session.id ?? null,
    isCoordinator: agent.record?.isCoordinator ?? false,
    processes: processes.runningFor(id).length,

    clients: session.attached.length,
    attached: session.attached,
    present: presence.peopleAt(session),
    shares: shares.countFor(id),
    proposals: proposals.openCount(id),

    repo: workdirs.repoName(session) ?? null,
    worktree: worktree ? worktreeView(worktree) : null,
    changes,
    readyForReview:
      !archivedAt && hasAgentChanges && changes.files > 0 && hasFinishedWork(agent, turnState, undeliveredCount > 0),
    merged: hasAgentChanges && stats?.isMerged === true,
    pullRequests: pulls.of(session).map(toPullRequest),
  };
}

function worktreeView({ path, branch, isOnGitHub, record: { base, remote } }: Worktree): Session['worktree'] {
  return { path, branch, base, canPush: remote !== null, canOpenPullRequest: remote !== null && isOnGitHub !== false };
}

/** Whether the agent has had a turn, has ended it, and is not about to begin another. */
function hasFinishedWork(agent: SessionAgent, state: State, hasUndeliveredMessage: boolean): boolean {
  if (state === 'stopped') return agent.hasHadTurn;
  if (hasUndeliveredMessage) return false;
  return state === 'completed' || (agent.hasHadTurn && (state === 'idle' || state === 'failed'));
}

function warningsFor({ versionWarnings, workdirs, pulls, teams }: ViewSources, agent: SessionAgent): string[] {
  const { session } = agent;
  const mayRunOn = agent.record?.mayRunOn;
  const unreachable = session.isUnreachable ? holderUnreachableError(session.name) : undefined;
  return [
    unreachable && `${unreachable.message} ${unreachable.remedy}`,
    mayRunOn && `This agent may be running on ${mayRunOn} too. Look there before you respawn it.`,
    ...versionWarnings.for(agent),
    ...workdirs.warningsFor(session),
    pulls.warningFor(session),
    teams.limitWarning(agent),
  ].filter((warning) => warning !== undefined);
}
