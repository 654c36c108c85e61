// Stops agents that have been idle and unattached for `idle_stop`, to free their memory.
// The next message or attach resumes the agent's conversation.

import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { resumeArgs } from '@roam/agents/command-line';
import type { Host } from '../../host/host.ts';
import type { Clock } from '../../platform/clock.ts';
import type { OnError } from '../../platform/log.ts';
import type { Settings } from '../../platform/settings.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import type { AgentRegistry } from '../agent-registry.ts';
import type { Inbox } from '../inbox/inbox.ts';
import type { SessionAgent } from '../session-agent.ts';
import type { Schedules } from './schedules.ts';
import type { UsageLimits } from './usage-limits.ts';

const MAX_SWEEP_INTERVAL_MS = 15_000;
/** Linux rounds the start time of a process down by up to this much. */
const START_TIME_PRECISION_MS = 10;

interface IdleStopDeps {
  sessions: SessionRegistry;
  agents: AgentRegistry;
  inbox: Inbox;
  schedules: Schedules;
  usageLimits: UsageLimits;
  settings: Settings;
  host: Host;
  clock: Clock;
  onError: OnError;
}

/** Whether roam could stop the agent and resume it later, without losing anything that is in its process. */
function canStopWithoutLoss({ tracker, dispatchedProfile: profile, record }: SessionAgent): boolean {
  const { observation, signals } = tracker;
  if (!profile || !record || !observation) return false;
  // An agent that only waits for a background process or a go-ahead counts as idle, because either one wakes it again.
  if (!['idle', 'completed', 'failed'].includes(observation.detected.state)) return false;

  const hasDraft = profile.input.prompt === undefined ? signals.hasTyped : observation.detected.box?.draft !== '';
  // "Resume the latest conversation" is not good enough: by then, the folder's latest may be another agent's.
  const resume = resumeArgs(profile, record.conversation);
  const canResume = !record.conversation.isStarted || (resume !== undefined && resume !== profile.resume_latest_args);
  // Some agent CLIs can schedule work for themselves, and only their hooks report that.
  const mayHaveUnreportedSchedule =
    findAdapter(profile)?.hooks.reportsSchedules && signals.turn && !signals.latest.hook;
  const hasOwnWork = signals.hasSchedule || mayHaveUnreportedSchedule || signals.hasBackgroundWork;
  return canResume && !hasDraft && !hasOwnWork;
}

/** Whether a person, or roam, has a reason to keep the agent running. */
function isWanted({ inbox, schedules, usageLimits }: IdleStopDeps, agent: SessionAgent): boolean {
  const { attached, record, move } = agent.session;
  const isExpectingWork = schedules.nextRunAt(agent) || inbox.hasUndelivered(agent) || usageLimits.awaitedBy(agent);
  return attached.length > 0 || record.pinned || move !== null || Boolean(isExpectingWork);
}

/** Not every agent reports a server or a build that it has left running. So look for processes that are newer than its start-up. */
async function hasLeftProcesses(host: Host, { session, tracker: { signals } }: SessionAgent): Promise<boolean> {
  if (session.pid === undefined || signals.startUpMs === undefined) return false;
  return (await host.lastSpawnMs(session.id, session.pid)) > Math.max(signals.startUpMs - START_TIME_PRECISION_MS, 0);
}

export function stopIdleAgents(deps: IdleStopDeps): void {
  const { sessions, agents, settings, host, clock, onError } = deps;
  // The server does not know who was attached before it started, so idle time counts from its start at the earliest.
  const serverStart = clock.now();
  const attached = new WeakSet<ManagedSession>();
  const detachedAt = new WeakMap<ManagedSession, number>();
  sessions.on('changed', (session) => {
    if (session.attached.length > 0) attached.add(session);
    else if (attached.delete(session)) detachedAt.set(session, clock.now());
  });

  function isDue(agent: SessionAgent): boolean {
    const idleSince = Math.max(serverStart, detachedAt.get(agent.session) ?? 0, agent.tracker.reader.activeAt);
    return clock.now() - idleSince >= settings.config.idle_stop && canStopWithoutLoss(agent) && !isWanted(deps, agent);
  }

  async function stopIfStillDue(agent: SessionAgent): Promise<void> {
    if (await hasLeftProcesses(host, agent)) return;
    const observation = await agent.tracker.observe();
    if (observation?.isStable && isDue(agent)) await agent.session.stop('idle');
  }

  function sweep(): void {
    for (const agent of agents.all().filter(isDue))
      agent.keyboard.exclusively(() => stopIfStillDue(agent)).catch(onError);
    clock.after(Math.min(settings.config.idle_stop / 4, MAX_SWEEP_INTERVAL_MS), sweep);
  }
  sweep();
}
