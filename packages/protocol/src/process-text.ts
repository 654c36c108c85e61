// Formats background processes as text, for both people and agents.

import stripAnsi from 'strip-ansi';
import type { Process } from './processes.ts';
import { formatCommand } from './session-text.ts';

/** Returns how long a process has run, such as "4s", "2m 05s" or "3h 10m". */
export function runningTime({ startedAt, endedAt }: Pick<Process, 'startedAt' | 'endedAt'>, now: number): string {
  const seconds = Math.max(Math.round(((endedAt ? Date.parse(endedAt) : now) - Date.parse(startedAt)) / 1000), 0);
  const minutes = Math.floor(seconds / 60);
  const twoDigitRemainder = (count: number) => `${count % 60}`.padStart(2, '0');
  if (minutes === 0) return `${seconds}s`;
  return minutes < 60
    ? `${minutes}m ${twoDigitRemainder(seconds)}s`
    : `${Math.floor(minutes / 60)}h ${twoDigitRemainder(minutes)}m`;
}

export function statusText({ status, service, exitCode, signal }: Process): string {
  if (status === 'running') return service ? 'service' : status;
  const end = signal ?? (exitCode === null ? '' : `exit code ${exitCode}`);
  return end ? `${status}, ${end}` : status;
}

/** Returns a process's command for display. For `sh -c LINE`, returns LINE as it was written, without quoting it. */
export const commandText = ({ command }: Pick<Process, 'command'>) =>
  command.length === 3 && /(^|\/)(ba|z)?sh$/.test(command[0] ?? '') && command[1] === '-c'
    ? (command[2] ?? '')
    : formatCommand(command);

export const portsText = ({ ports }: Process) => ports.map((port) => `:${port}`).join(' ');

export const droppedText = (bytes: number) => `[roam: ${bytes} bytes of earlier output were dropped]`;

/**
 * Approximates what a terminal would show: removes colours and control characters, and keeps only the last state of a
 * progress bar.
 */
export function stripTerminalCodes(text: string): string {
  return stripAnsi(text)
    .split('\n')
    .map((line) => line.split('\r').findLast(Boolean) ?? '')
    .join('\n')
    .replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f]/g, '');
}

/** Sorts running processes first, and newer processes before older ones. */
export const sortProcesses = (processes: Process[]) =>
  processes.toReversed().sort((a, b) => Number(a.status !== 'running') - Number(b.status !== 'running'));
