// Formats tickets for the list, and one ticket with its history.

import { TICKET_STATUS_LABELS } from '@roam/dashboard/ticket-text';
import { withItsMachine } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { actorName, escapeHiddenCharacters, formatAge } from '@roam/protocol/session-text';
import { TICKET_STATUSES } from '@roam/protocol/states';
import type { Ticket } from '@roam/protocol/teams';
import { localTime } from '../../output/agent-text.ts';
import { cell } from '../../terminal/fit-text.ts';
import { stateMark } from '../list/row-line.tsx';
import { type Paragraph, toParagraphs } from '../ui/paragraphs.ts';

/** A narrower list leaves out each ticket's group and age. */
const WIDE_LIST = 70;

function assigneeText({ assignee }: Ticket, agents: Session[]): string {
  if (!assignee) return 'Nobody';
  const session = agents.find(({ id }) => id === assignee.id);
  return session ? `${stateMark(session)[0]} ${session.name}` : `${assignee.name} (removed)`;
}

/** Returns a row for each ticket, under its status. Closed tickets come newest first. */
export function ticketChoices(tickets: Ticket[], agents: Session[], now: number, width: number, showsMachine: boolean) {
  const idText = (id: string) => (showsMachine ? withItsMachine(id) : id);
  const idWidth = Math.max(...tickets.map(({ id }) => idText(id).length));
  const nameWidth = Math.min(
    Math.max(...tickets.map((ticket) => assigneeText(ticket, agents).length)),
    Math.floor(width / 4),
  );
  const row = (ticket: Ticket) => {
    const { id, title, group, history, createdAt } = ticket;
    const extra =
      width < WIDE_LIST ? '' : `  ${cell(group, 12)}  ${formatAge(history.at(-1)?.time ?? createdAt, now).padStart(8)}`;
    const titleWidth = width - idWidth - nameWidth - (extra ? 30 : 6);
    return `${idText(id).padEnd(idWidth)}  ${cell(title, titleWidth)}  ${cell(assigneeText(ticket, agents), nameWidth)}${extra}`;
  };
  return TICKET_STATUSES.flatMap((status) => {
    const own = tickets.filter((ticket) => ticket.status === status);
    const heading = `${TICKET_STATUS_LABELS[status]} ${own.length}`;
    const style = { dimColor: status === 'closed' };
    return (status === 'closed' ? own.toReversed() : own).map((ticket) => ({
      key: ticket.id,
      text: row(ticket),
      heading,
      style,
      ticket,
    }));
  });
}

export function ticketParagraphs(ticket: Ticket, agents: Session[]): Paragraph[] {
  const { id, title, text, status, group, history } = ticket;
  const quoted = (key: string, words: string) =>
    words ? toParagraphs(key, escapeHiddenCharacters(words), { gutter: '  ' }) : [];
  return [
    { key: 'title', text: `${id}: ${title}`, style: { bold: true } },
    { key: 'status', text: `${TICKET_STATUS_LABELS[status]}, in “${group}” · ${assigneeText(ticket, agents)}` },
    ...quoted('text', text && `\n${text}`),
    { key: 'gap', text: '' },
    ...history.flatMap(({ time, actor, action, text: note }, index) => [
      { key: `event ${index}`, text: `${actorName(actor)} ${action} · ${localTime(time)}`, style: { color: 'cyan' } },
      ...quoted(`event ${index}`, note),
    ]),
  ];
}
