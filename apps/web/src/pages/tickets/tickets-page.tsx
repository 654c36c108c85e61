import './tickets.css';
import { useStore } from '@nanostores/react';
import { TICKET_STATUS_LABELS } from '@roam/dashboard/ticket-text';
import { useHasMachines } from '@roam/dashboard/use-machines';
import { useNow } from '@roam/dashboard/use-now';
import { useTickets } from '@roam/dashboard/use-tickets';
import { withItsMachine } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import { TICKET_STATUSES } from '@roam/protocol/states';
import type { Ticket } from '@roam/protocol/teams';
import { Kanban, Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { connection, sessions } from '../../api/live-sessions.ts';
import { MissingMachines } from '../../features/machines/missing-machines.tsx';
import { HomeBar } from '../../features/navigation/home-bar.tsx';
import { StateBadge } from '../../features/sessions/state-badge.tsx';
import { ServerBanner } from '../../features/status/connection-status.tsx';
import { useTitle } from '../../features/status/use-title.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { NewTicketDialog, TicketDialog } from './ticket-dialogs.tsx';

const NO_SESSIONS: Session[] = [];

export function TicketsPage() {
  const { data: all, missing, error } = useTickets();
  const agents = (useStore(sessions) ?? NO_SESSIONS).filter(({ agent }) => agent);
  const now = useNow(NO_SESSIONS);
  const [chosenGroup, setGroup] = useState('');
  const [openId, setOpenId] = useState<string>();
  const [isAdding, setAdding] = useState(false);
  const groups = [...new Set(all?.map(({ group }) => group))];
  const group = groups.includes(chosenGroup) ? chosenGroup : '';
  const shown = all?.filter((ticket) => !group || ticket.group === group) ?? [];
  const open = all?.find(({ id }) => id === openId);
  useTitle('Tickets');

  return (
    <div className="full-page">
      <HomeBar />
      <ServerBanner connection={useStore(connection)} />
      <main className="tickets-page">
        <div className="page-heading">
          <h1 className="spacer">Tickets</h1>
          {groups.length > 1 && (
            <select
              className="input"
              aria-label="Group"
              value={group}
              onChange={({ target }) => setGroup(target.value)}
            >
              <option value="">All groups</option>
              {groups.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          )}
          <Button className="button" onPress={() => setAdding(true)} isDisabled={agents.length === 0}>
            <Plus />
            New ticket
          </Button>
        </div>
        <ErrorMessage error={error} />
        <MissingMachines missing={missing} />
        {!all && !error && <Loading what="the tickets" />}
        {all?.length === 0 && (
          <Empty Icon={Kanban} title="No tickets">
            A coordinator gives its members their work as tickets, and you can give one to any agent.
          </Empty>
        )}
        {shown.length > 0 && (
          <div className="board">
            {TICKET_STATUSES.map((status) => {
              const tickets = shown.filter((ticket) => ticket.status === status);
              return (
                <section key={status} aria-label={TICKET_STATUS_LABELS[status]}>
                  <h2>
                    {TICKET_STATUS_LABELS[status]} <span className="count">{tickets.length}</span>
                  </h2>
                  {(status === 'closed' ? tickets.toReversed() : tickets).map((ticket) => (
                    <Card
                      key={ticket.id}
                      ticket={ticket}
                      agents={agents}
                      now={now}
                      onPress={() => setOpenId(ticket.id)}
                    />
                  ))}
                </section>
              );
            })}
          </div>
        )}
      </main>
      {open && <TicketDialog ticket={open} agents={agents} onClose={() => setOpenId(undefined)} />}
      {isAdding && <NewTicketDialog agents={agents} onClose={() => setAdding(false)} />}
    </div>
  );
}

function Card({ ticket, agents, now, onPress }: { ticket: Ticket; agents: Session[]; now: number; onPress(): void }) {
  const { id, title, group, status, assignee, history, createdAt } = ticket;
  const session = agents.find((agent) => agent.id === assignee?.id);
  return (
    <Button className="card ticket" onPress={onPress}>
      <small className="muted">
        {useHasMachines() ? withItsMachine(id) : id} <span className="tag truncated">{group}</span>
        <time>{formatAge(history.at(-1)?.time ?? createdAt, now)}</time>
      </small>
      <b>{title}</b>
      <small className="muted">
        {session && status !== 'closed' && <StateBadge session={session} iconOnly />}
        <span className="truncated">{assignee ? `${assignee.name}${session ? '' : ' (removed)'}` : 'Nobody'}</span>
      </small>
    </Button>
  );
}
