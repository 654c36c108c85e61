import type { Inbox } from '../agents/inbox/inbox.ts';
import type { UsageLimits } from '../agents/scheduling/usage-limits.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Asks } from '../teams/asks.ts';
import type { Processes } from '../teams/processes/processes.ts';
import { resolveState, type StateFacts } from './session-state.ts';

export interface StateSources {
  inbox: Inbox;
  usageLimits: UsageLimits;
  asks: Asks;
  processes: Processes;
}

/** Asks each module for the facts that it owns, as the input for `resolveState`. */
export function gatherStateFacts(
  { inbox, usageLimits, asks, processes }: StateSources,
  agent: SessionAgent,
): StateFacts {
  const { id, record } = agent.session;
  return {
    record,
    agent: agent.record ? 'dispatched' : agent.profile && 'by-hand',
    activity: agent.activity,
    last: agent.record?.last,
    isSettingUp: agent.tracker.signals.isSettingUp,
    goAhead: asks.openFor(id)[0],
    usageLimit: usageLimits.awaitedBy(agent),
    hasUndeliveredNotice: inbox.undelivered(agent).some(({ isBulletin }) => isBulletin),
    hold: inbox.holdOn(agent),
    awaitedProcesses: processes.awaitedBy(id).map(({ name }) => name),
  };
}

export const currentState = (sources: StateSources, agent: SessionAgent) =>
  resolveState(gatherStateFacts(sources, agent));
