// Formats processes, tickets and go-ahead questions as lines, for the commands and for `roam mcp`.

import { hasOtherMachines } from '@roam/protocol/machine-text';
import { commandText, portsText, runningTime, statusText } from '@roam/protocol/process-text';
import type { Process } from '@roam/protocol/processes';
import { actorName, escapeHiddenCharacters } from '@roam/protocol/session-text';
import type { Ask, Ticket } from '@roam/protocol/teams';
import { localTime } from './agent-text.ts';

const indented = (text: string | null) =>
  text
    ? escapeHiddenCharacters(text)
        .split('\n')
        .map((line) => `  ${line.replaceAll('\t', '    ')}`)
    : [];

export const fieldLines = (fields: Record<string, string | number | null | undefined>) =>
  Object.entries(fields).flatMap(([label, value]) => (value ? `${label.padEnd(10)}${value}` : []));

export function processLines(process: Process): string[] {
  const { id, name, owner, cwd, pid, timeout } = process;
  return fieldLines({
    id,
    name,
    machine: hasOtherMachines([process]) ? process.machine : null,
    status: statusText(process),
    time: runningTime(process, Date.now()),
    timeout,
    owner: owner?.name,
    command: commandText(process),
    folder: cwd,
    pid,
    ports: portsText(process),
    stdout: process.stdoutPath,
    stderr: process.stderrPath,
  });
}

export const ticketLine = ({ id, title, status, assignee }: Ticket) =>
  `${id} is ${status}, with ${assignee ? `"${assignee.name}"` : 'nobody'}: ${title}`;

export function ticketLines(ticket: Ticket): string[] {
  const events = ticket.history.flatMap(({ time, actor, action, text }) => [
    `${localTime(time)}  ${action} by ${actorName(actor)}`,
    ...indented(text),
  ]);
  return [ticketLine(ticket), ...indented(ticket.text), '', ...events];
}

export function askLines({ id, session, status, text, note, createdAt, answeredBy, answeredAt }: Ask): string[] {
  const outcome = answeredBy && answeredAt ? `${status} by ${actorName(answeredBy)}, ${localTime(answeredAt)}` : status;
  return [
    `${id}  from "${session.name}", ${localTime(createdAt)}: ${outcome}`,
    ...indented(text),
    ...(note ? ['The note:', ...indented(note)] : []),
  ];
}
