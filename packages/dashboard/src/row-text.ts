// The texts that describe a session in a dashboard's list.

import { isUnreachable, lastSeenText, moveText } from '@roam/protocol/machine-text';
import type { Session, State } from '@roam/protocol/schemas';
import { countStates, isAtPrompt, isSleeping } from '@roam/protocol/session-sections';
import {
  asksForArchived,
  formatAge,
  formatCommand,
  formatForeground,
  isRoutineHold,
  presentFolder,
} from '@roam/protocol/session-text';
import { pluralize } from '@roam/protocol/work-text';
import { awaitsMachine } from './availability.ts';
import type { ParsedInput } from './dispatch-input.ts';
import { typedShellLine } from './shell-run.ts';

export type ShownState = State | 'sleeping' | 'unreachable';

/** The state that a row's icon shows. A scheduled agent between runs is sleeping, and a shell at its prompt is idle. */
export function shownState(session: Session): ShownState {
  if (isUnreachable(session)) return 'unreachable';
  if (isAtPrompt(session)) return 'idle';
  return isSleeping(session) ? 'sleeping' : session.state;
}

/** Returns a placeholder for a session that was removed while its peek was open. */
export const asRemoved = (session: Session): Session & { isRemoved: true } => ({
  ...session,
  state: 'stopped',
  process: 'exited',
  pid: null,
  shell: null,
  dormant: null,
  prompt: null,
  unseen: false,
  reachable: true,
  move: null,
  isRemoved: true,
  summary: 'Removed. Listed until you close the peek.',
});

export const isRemoved = (session: Session) => 'isRemoved' in session;

export function stateLabel(session: Session): string {
  if (isRemoved(session)) return 'Removed';
  if (session.archivedAt) return 'Archived';
  if (!isUnreachable(session) && isAtPrompt(session)) return 'At prompt';
  const state = shownState(session);
  return state.charAt(0).toUpperCase() + state.slice(1).replace('-', ' ');
}

/** What an unreachable session was doing when the hub last heard of it, such as "Was working". */
function lastStateText(session: Session): string {
  const label = stateLabel({ ...session, reachable: true });
  if (session.state === 'needs-input') return 'Needed input';
  return ['completed', 'failed', 'stopped'].includes(session.state) ? label : `Was ${label.toLowerCase()}`;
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
export function processStatusText(session: Session, now: number): string {
  const { process, exitCode, state, schedule, dormant } = session;
  if (isUnreachable(session)) return lastSeenText(session, now);
  if (awaitsMachine(session) && dormant) return 'queued';
  if (process === 'sleeping' && schedule?.nextRunAt && !(dormant === 'queued' && schedule.runs === 0))
    return `${pluralize(schedule.runs, 'run')} · ${countdown(schedule.nextRunAt, now)}`;
  if (process === 'alive' && schedule && !schedule.nextRunAt) return 'schedule paused';
  return process === 'exited' && state === 'failed' && exitCode ? `exited ${exitCode}` : process;
}

function commandText({ command, shell }: Session): string {
  return shell?.command ? formatForeground(shell.command) : (typedShellLine(command) ?? formatCommand(command));
}

export function summaryText(session: Session, now: number): string {
  const { summary, resetsAt, inbox, prompt, proposals, move } = session;
  const isAway = isUnreachable(session);
  const whereabouts = isAway ? lastStateText(session) : move && moveText(move);
  if (resetsAt && !whereabouts) return `Usage limit, resets ${countdown(resetsAt, now)}`;
  const isStuck = inbox.held && (isAway || !prompt) && !isRoutineHold(inbox.held) && !awaitsMachine(session);
  const summaryLine = summary ?? prompt?.text.split('\n')[0] ?? commandText(session);
  return [whereabouts, proposals > 0 && pluralize(proposals, 'proposal'), isStuck && 'A message is held', summaryLine]
    .filter(Boolean)
    .join(' · ');
}

export function locationText(session: Session): string {
  const { repo, worktree, shell } = session;
  return repo && !shell ? [repo, worktree?.branch].filter(Boolean).join(' · ') : presentFolder(session);
}

/** Returns how long the session has been in its current state, if that is known. */
export const ageText = (session: Session, now: number) =>
  isUnreachable(session) ? '' : formatAge(session.changedAt, now).replace(/^just | ago$/, '');

/** Counts the sessions by state, as in "2 need input · 1 to review · 5 working". Unreachable ones are left out. */
export function stateCountsText(sessions: Session[]): string {
  const { needsInput, review, working, failed } = countStates(sessions.filter((session) => !isUnreachable(session)));
  const parts = [
    [needsInput, needsInput === 1 ? 'needs input' : 'need input'],
    [review, 'to review'],
    [working, 'working'],
    [failed, 'failed'],
  ];
  return parts.flatMap(([count, words]) => (count ? `${count} ${words}` : [])).join(' · ');
}

/** If the input is a filter for archived sessions, returns its other words. */
export const archiveFilterIn = (input: ParsedInput) =>
  input.type === 'filter' && asksForArchived(input.filter)
    ? input.filter.replace(/(^|\s)s:archived/gi, '').trim()
    : undefined;

export function emptyListText(input: ParsedInput): [title: string, next: string] {
  const { type } = input;
  if (archiveFilterIn(input) !== undefined) return ['Archived sessions have a list of their own', 'Enter opens it.'];
  if (type === 'filter') return ['No session matches', 'Change the filter, or press Esc to clear it.'];
  if (type === 'pull-request')
    return ['No session has that pull request', 'Add a task after it to dispatch an agent, or press Esc.'];
  return ['No sessions yet', 'Describe a task below and send it. The agent keeps working when you close this.'];
}
