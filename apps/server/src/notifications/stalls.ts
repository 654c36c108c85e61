import { quoted } from '@roam/agents/message-text';
import { runningTime } from '@roam/protocol/process-text';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clock, Timer } from '../platform/clock.ts';
import type { OnError } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { ProgressDetector } from '../teams/progress.ts';
import type { Teams } from '../teams/teams.ts';
import { currentState, type StateSources } from '../view/state-facts.ts';
import { yourMember } from './coordinator-news.ts';

interface StallDeps extends StateSources {
  agents: AgentRegistry;
  teams: Teams;
  settings: Settings;
  clock: Clock;
  onError: OnError;
}

/** Tells a coordinator when a busy member has shown nothing new for `stall_after`. Each stall is reported once. */
export function reportStalls(deps: StallDeps): void {
  const { agents, teams, inbox, settings, clock, onError } = deps;
  const watched = new WeakMap<SessionAgent, { progress: ProgressDetector; timer: Timer }>();

  /** A busy agent is starting, working or waiting. An agent at rest or at a dialog is reported in coordinator-news.ts. */
  function isBusy(member: SessionAgent): boolean {
    const state = member.activity?.state;
    return state === 'working' || state === 'running' || currentState(deps, member).state === 'waiting';
  }

  function report(member: SessionAgent, quietSince: string): void {
    const coordinator = teams.coordinatorOf(member);
    if (!coordinator || !isBusy(member)) return;
    const { summary } = currentState(deps, member);
    const duration = runningTime({ startedAt: quietSince, endedAt: null }, clock.now());
    const news = `${yourMember(member.session)} has shown no progress for ${duration}. agent_read shows its screen. Its last summary:`;
    try {
      inbox.sendNotice(coordinator, `${news}\n${quoted(summary ?? '')}`);
    } catch (error) {
      onError(error);
    }
  }

  function watch(member: SessionAgent): void {
    const { session, tracker, record } = member;
    const before = watched.get(member);
    if (!tracker.observation || !teams.coordinatorOf(member) || !isBusy(member)) {
      before?.timer.cancel();
      watched.delete(member);
      return;
    }
    const progress = before?.progress ?? new ProgressDetector();
    if (!progress.hasAdvanced(tracker.observation.screen.lines, tracker.reader.activeAt)) return;

    before?.timer.cancel();
    const quietSince = clock.nowIso();
    const deadline = clock.now() + (record?.stallMs ?? settings.config.teams.stall_after);
    watched.set(member, { progress, timer: clock.at(deadline, () => report(member, quietSince), session.removed) });
  }

  for (const member of agents.all()) watch(member);
  agents.on('observed', watch);
}
