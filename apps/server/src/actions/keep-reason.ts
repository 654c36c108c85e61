// `roam prune` and "clear merged" remove many sessions at once. These functions say why a session is left out.

import { errorMessage, RoamError } from '@roam/protocol/errors';
import { quote } from 'shlex';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { ManagedSession } from '../sessions/managed-session.ts';
import { currentState, type StateSources } from '../view/state-facts.ts';

export interface KeepReasonDeps extends StateSources {
  agents: AgentRegistry;
  schedules: Schedules;
}

/** Why the session is still in use, if it is. */
export function reasonInUse(deps: KeepReasonDeps, session: ManagedSession): string | undefined {
  const { agents, processes, schedules, inbox } = deps;
  const agent = agents.of(session);
  const [process] = processes.runningFor(session.id);
  if (process)
    return `Its process "${process.name}" is still running. Stop it with \`roam proc kill ${quote(process.name)}\`.`;
  if (session.record.pinned) return 'It is pinned.';
  if (schedules.nextRunAt(agent) !== undefined) return 'It has a schedule.';
  if (inbox.hasUndelivered(agent)) return 'It has an undelivered message.';
  const { state } = currentState(deps, agent);
  return ['running', 'working', 'needs-input', 'waiting'].includes(state) ? `Its state is ${state}.` : undefined;
}

/** A refused removal in one line, with the first of its details as an example. */
export function reasonFromError(error: unknown): string {
  const example = error instanceof RoamError ? error.details?.[0] : undefined;
  return example ? `${errorMessage(error)} ${example.replace(/ +/, ' ')}` : errorMessage(error);
}
