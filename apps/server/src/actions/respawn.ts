import { inQuotes, quoted, whoIs } from '@roam/agents/message-text';
import type { Actor } from '@roam/protocol/schemas';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import { ownerOnlyError } from '../sessions/actor.ts';
import type { Audit } from '../sessions/audit.ts';
import type { LaunchOptions } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Tickets } from '../teams/tickets.ts';
import { stopSession } from './stop.ts';

export interface RespawnDeps {
  sessions: SessionRegistry;
  inbox: Inbox;
  schedules: Schedules;
  tickets: Tickets;
  audit: Audit;
}

/** Starts an ended session again. With `force`, a running session is stopped first. */
export async function respawnSession(
  deps: RespawnDeps,
  agent: SessionAgent,
  actor: Actor,
  options: LaunchOptions & { force?: boolean },
): Promise<void> {
  const { session } = agent;
  const isByAgent = actor.kind === 'agent';
  const checkMayStart = () => {
    if (isByAgent && agent.stoppedBy === 'person') throw ownerOnlyError('Start an agent that a person stopped');
  };
  checkMayStart();
  // A coordinator that restarts a running member must not undo the pause from a person's earlier stop.
  const staysPaused = isByAgent && session.isAliveOrDormant && deps.schedules.of(agent)?.isPaused;
  await agent.whileRestarting(async () => {
    if (options.force && session.isAlive) await stopSession(deps, agent, actor);
    // A person may have stopped the agent meanwhile.
    checkMayStart();
    if (!session.isAliveOrDormant) deps.sessions.checkSessionLimit();
    await session.respawn(options);
  });
  if (!staysPaused) deps.schedules.resume(agent);
  deps.audit.record(session.id, actor, 'respawned');
  if (isByAgent && options.force) remindOfTask(deps, agent, actor);
}

/** A team member that its coordinator restarts would otherwise sit idle. With a new conversation, it would not even know its task. */
function remindOfTask({ inbox, tickets }: RespawnDeps, agent: SessionAgent, actor: Actor): void {
  const firstMessage = agent.record?.conversation.isStarted ? undefined : inbox.first(agent);
  const openTickets = tickets.assignedTo(agent.session.id).filter(({ status }) => status === 'open');
  const lines = [
    `You were restarted by ${whoIs(actor)}. Go on with your work.`,
    ...(firstMessage?.done
      ? [`Your first message, from ${whoIs(firstMessage.sender)}:`, quoted(firstMessage.text)]
      : []),
    ...openTickets.map(
      ({ id, title }) => `Your ticket ${id}, ${inQuotes(title)}, is open; ticket_show gives its full text.`,
    ),
  ];
  inbox.sendNotice(agent, lines.join('\n'));
}
