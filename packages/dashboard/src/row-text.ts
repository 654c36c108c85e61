// The texts that describe a session in a dashboard's list.

import type { Session } from '@roam/protocol/schemas';
import { formatAge, formatCommand, isRoutineHold } from '@roam/protocol/session-text';
import { pluralize } from '@roam/protocol/work-text';
import type { ParsedInput } from './dispatch-input.ts';
import { countInSection } from './layout.ts';
import { typedShellLine } from './shell-run.ts';

/** A scheduled session that is waiting for its next run is shown as sleeping, not as completed. */
export const shownState = ({ state, process }: Session) =>
  process === 'sleeping' && (state === 'completed' || state === 'idle') ? 'sleeping' : state;

/** Returns a placeholder for a session that was removed while its peek was open. */
export const asRemoved = (session: Session): Session & { isRemoved: true } => ({
  ...session,
  state: 'stopped',
  process: 'exited',
  pid: null,
  dormant: null,
  prompt: null,
  unseen: false,
  isRemoved: true,
  summary: 'Removed. Listed until you close the peek.',
});

export const isRemoved = (session: Session) => 'isRemoved' in session;

export function stateLabel(session: Session): string {
  if (isRemoved(session)) return 'Removed';
  const state = shownState(session);
  return state.charAt(0).toUpperCase() + state.slice(1).replace('-', ' ');
}

function countdown(timestamp: string, now: number): string {
  const seconds = Math.ceil((Date.parse(timestamp) - now) / 1000);
  if (seconds <= 0) return 'now';
  if (seconds < 60) return `in ${seconds}s`;
  const minutes = Math.ceil(seconds / 60);
  if (minutes < 100) return `in ${minutes}m`;
  return minutes < 48 * 60 ? `in ${Math.round(minutes / 60)}h` : `in ${Math.round(minutes / 1440)}d`;
}

/** Describes a session's process, such as "alive" or "exited 1", or "3 runs · in 4m" for a scheduled session. */
export function processStatusText({ process, exitCode, state, schedule, dormant }: Session, now: number): string {
  if (process === 'sleeping' && schedule?.nextRunAt && !(dormant === 'queued' && schedule.runs === 0))
    return `${pluralize(schedule.runs, 'run')} · ${countdown(schedule.nextRunAt, now)}`;
  return process === 'exited' && state === 'failed' && exitCode ? `exited ${exitCode}` : process;
}

export function summaryText(
  { summary, command, resetsAt, inbox: { held }, prompt, proposals }: Session,
  now: number,
): string {
  if (resetsAt) return `Usage limit, resets ${countdown(resetsAt, now)}`;
  const isStuck = held && !prompt && !isRoutineHold(held);
  const summaryLine = summary ?? prompt?.text.split('\n')[0] ?? typedShellLine(command) ?? formatCommand(command);
  return [proposals > 0 && pluralize(proposals, 'proposal'), isStuck && 'A message is held', summaryLine]
    .filter(Boolean)
    .join(' · ');
}

export function locationText({ repo, worktree, cwd }: Session): string {
  return repo ? [repo, worktree?.branch].filter(Boolean).join(' · ') : cwd;
}

/** Returns how long the session has been in its current state. */
export const ageText = ({ changedAt }: Session, now: number) => formatAge(changedAt, now).replace(/^just | ago$/, '');

/** Counts the sessions by state, as in "2 need input · 1 to review · 5 working". */
export function stateCountsText(sessions: Session[]): string {
  const waiting = countInSection('Needs input', sessions);
  const parts = [
    [waiting, waiting === 1 ? 'needs input' : 'need input'],
    [countInSection('Ready for review', sessions), 'to review'],
    [countInSection('Working', sessions), 'working'],
    [sessions.filter(({ state }) => state === 'failed').length, 'failed'],
  ];
  return parts.flatMap(([count, words]) => (count ? `${count} ${words}` : [])).join(' · ');
}

export function emptyListText({ type }: ParsedInput): [title: string, next: string] {
  if (type === 'filter') return ['No session matches', 'Change the filter, or press Esc to clear it.'];
  if (type === 'pull-request')
    return ['No session has that pull request', 'Add a task after it to dispatch an agent, or press Esc.'];
  return ['No sessions yet', 'Describe a task below and send it. The agent keeps working when you close this.'];
}
