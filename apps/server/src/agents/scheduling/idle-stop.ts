import { resumeArgs } from '@roam/agents/command-line';
import type { SessionHost } from '../../host/holders/host.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Occupants } from '../agent-registry.ts';
import type { Occupant } from '../session-agent.ts';

const MAX_SWEEP_MS = 15_000;

/** Linux rounds the start of a process down by up to this much. */
const TICK_MS = 10;

/** Whether stopping the agent would lose nothing, and keep nobody waiting. */
function isAtRest({ session, observer, dispatched, record }: Occupant): boolean {
  const { view, evidence } = observer;
  if (!dispatched || !record || !view) return false;
  const { clients, pinned, schedule, inbox, resetsAt } = session.describe();
  const hasDraft = dispatched.input.prompt === undefined ? evidence.hasTyped : view.verdict.box?.draft !== '';
  const resume = resumeArgs(dispatched, record.conversation);
  // By then the folder's latest conversation may be another agent's.
  const canResume =
    !record.conversation.isStarted || (resume !== undefined && resume !== dispatched.resume_latest_args);
  const isWanted = clients > 0 || pinned || schedule !== null || inbox.waiting > 0 || resetsAt !== null;
  // Only its hooks tell of Claude Code's own schedules.
  const mayHideSchedule = dispatched.hooks === 'claude' && evidence.turn && !evidence.latest.hook;
  const hasOwnPlans = evidence.hasSchedule || mayHideSchedule || evidence.hasBackgroundWork;
  // A process's end or a verdict wakes it again.
  const { state } = view.verdict;
  return ['idle', 'completed', 'failed'].includes(state) && canResume && !hasDraft && !isWanted && !hasOwnPlans;
}

/** Not every agent reports the server or the build that a turn left running. */
async function hasLeftProcesses({ session, observer: { evidence } }: Occupant, host: SessionHost): Promise<boolean> {
  const { pid } = session.describe();
  if (pid === null || evidence.startUpMs === undefined) return false;
  return (await host.lastSpawnMs(session.id, pid)) > Math.max(evidence.startUpMs - TICK_MS, 0);
}

interface IdleStopParts {
  sessions: Sessions;
  occupants: Occupants;
  settings: Settings;
  host: SessionHost;
  onFault(error: unknown): void;
}

/** Stops agents that have been idle and unattached for `idle_stop`, to give their memory back. */
export function stopIdleAgents({ sessions, occupants, settings, host, onFault }: IdleStopParts): void {
  // Who was attached before this server is not known.
  const start = Date.now();
  const attached = new Set<string>();
  const leftAt = new Map<string, number>();
  sessions.on('changed', (session) => {
    if (session.isAttached) attached.add(session.id);
    else if (attached.delete(session.id)) leftAt.set(session.id, Date.now());
  });
  sessions.on('removed', (id) => leftAt.delete(id));

  const isDue = (occupant: Occupant) => {
    const since = Math.max(start, leftAt.get(occupant.session.id) ?? 0, occupant.observer.reader.activeAt);
    return Date.now() - since >= settings.config.idle_stop && isAtRest(occupant);
  };
  const stop = async (occupant: Occupant) => {
    if (await hasLeftProcesses(occupant, host)) return;
    const view = await occupant.observer.look();
    if (view?.isSettled && isDue(occupant)) await occupant.session.stop('idle');
  };
  const sweep = () => {
    for (const occupant of occupants.all().filter(isDue)) occupant.keyboard.alone(() => stop(occupant)).catch(onFault);
    setTimeout(sweep, Math.min(settings.config.idle_stop / 4, MAX_SWEEP_MS));
  };
  sweep();
}
