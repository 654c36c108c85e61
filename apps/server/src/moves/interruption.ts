// A move stops an agent on one machine. It then resumes the agent on the other, or on the same machine if it fails.

import { inQuotes } from '@roam/agents/message-text';
import { errorMessage } from '@roam/protocol/errors';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Observation } from '../agents/state/tracker.ts';
import type { Interruption } from '../platform/database/records/move.ts';
import type { OnError } from '../platform/log.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import type { Processes } from '../teams/processes/processes.ts';

export interface InterruptionDeps {
  inbox: Inbox;
  processes: Processes;
  onError: OnError;
}

/** A set-up dialog, such as one about trust, comes before any turn. */
export const isInTurn = ({ detected: { state, dialog, isObstacle } }: Observation) =>
  state === 'working' || (state === 'needs-input' && !isObstacle && dialog?.kind !== 'setup');

/** What stopping the agent now would cut short. */
export function describeInterruption({ processes }: InterruptionDeps, agent: SessionAgent): Interruption {
  const { session, tracker, activity } = agent;
  const { observation, signals } = tracker;
  const isRunning = session.isAlive && !session.record.stopRequested;
  const seen = isRunning ? observation : undefined;
  return {
    wasRunning: isRunning || session.record.dormant === 'reboot',
    wasInTurn: seen !== undefined && (isInTurn(seen) || activity?.isCutOffByLimit === true),
    hadOwnWork: isRunning && (signals.hasBackgroundWork || signals.hasSchedule),
    draft: seen?.detected.box?.draft || undefined,
    processes: processes
      .runningFor(session.id)
      .map(({ name, command, cwd, service, timeout }) => ({ name, command, cwd, service, timeout })),
  };
}

/** Ends the agent and its processes. `freeze` runs first. This can be repeated. */
export async function halt({ processes }: InterruptionDeps, agent: SessionAgent, freeze?: () => void): Promise<void> {
  const { session } = agent;
  await session.stopForMove(freeze);
  await processes.killOwnedBy(session.id, 'a move');
  await agent.tracker.catchUp();
}

/** Starts a frozen agent if it was running. It shows its last result until its next turn. */
export async function startAgain(agent: SessionAgent, { wasRunning, wasInTurn }: Interruption): Promise<void> {
  const { session, record } = agent;
  if (!wasRunning) return;
  const { state, summary = null } = (!wasInTurn && record?.last) || {};
  const lastEnd = state === 'completed' || state === 'failed' ? state : undefined;
  agent.updateBestEffort({ afterMove: { run: session.record.run + 1, state: lastEnd, summary } });
  await session.startForMove();
}

/** Starts the agent's services. Returns what the user is told, and what the agent has to hear at once. */
export async function restartServices(
  { processes }: InterruptionDeps,
  agent: SessionAgent,
  interruption: Interruption,
) {
  const restarted: string[] = [];
  const losses: string[] = [];
  for (const { name, command, cwd, service, timeout } of interruption.processes) {
    if (!service) losses.push(`The background process ${inQuotes(name)} was ended.`);
    else
      await processes.start({ name, command, cwd, service, timeout: timeout ?? undefined }, agent, true).then(
        () => restarted.push(`The service ${inQuotes(name)} was started again.`),
        (error) => losses.push(`The service ${inQuotes(name)} could not be started again. ${errorMessage(error)}`),
      );
  }
  if (interruption.hadOwnWork) losses.push("The agent CLI's own background tasks and schedules were ended.");
  const draft = interruption.draft ? [`The input box had this draft, which was not sent: ${interruption.draft}`] : [];
  return { notes: [...losses, ...restarted, ...draft], losses };
}

interface Thaw {
  interruption: Interruption;
  /** The first sentences of the agent's notice. */
  opening: string;
  /** The agent gets a notice, which costs a turn, only if there are any of these or its turn was cut short. */
  losses: string[];
  /** Runs in the transaction that stores the notice. */
  inTransaction(): void;
}

/** Ends the move on this machine, which keeps the agent. */
export function thaw({ inbox, onError }: InterruptionDeps, agent: SessionAgent, request: Thaw): void {
  const { interruption, opening, losses, inTransaction } = request;
  const { session } = agent;
  const { move } = session;
  const text = [
    opening,
    ...losses,
    ...(interruption.wasInTurn ? ['Your turn was interrupted for that. Go on with your work.'] : []),
  ].join('\n');
  session.move = null;
  try {
    if (session.isAliveOrDormant && (interruption.wasInTurn || losses.length > 0))
      inbox.send(
        agent,
        { sender: ROAM_ITSELF, text, isBulletin: true, isUrgent: true, isForAgent: true },
        inTransaction,
      );
    else inTransaction();
  } catch (error) {
    session.move = move;
    throw error;
  }
  session.markChanged();
  if (session.record.dormant === 'idle' && inbox.hasUndelivered(agent)) agent.wake().catch(onError);
}
