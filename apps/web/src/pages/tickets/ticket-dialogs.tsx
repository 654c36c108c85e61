import { obstacleOf } from '@roam/dashboard/availability';
import { membersFor, TICKET_STATUS_LABELS } from '@roam/dashboard/ticket-text';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { actorName, escapeHiddenCharacters } from '@roam/protocol/session-text';
import type { Ticket } from '@roam/protocol/teams';
import { Link } from '@tanstack/react-router';
import { type ComponentProps, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { dateText } from '../../ui/date-text.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog, PanelDialog } from '../../ui/form-dialog.tsx';
import { useAction } from '../../ui/use-action.ts';

interface DialogProps {
  agents: Session[];
  onClose(): void;
}

function AssigneeField({ agents, ...select }: { agents: Session[] } & ComponentProps<'select'>) {
  return (
    <label className="field">
      Assignee
      <select className="input" name="assignee" required {...select}>
        <option value="" disabled>
          Choose an agent
        </option>
        {agents.map((agent) => (
          <option key={agent.id} value={agent.id} disabled={obstacleOf(agent) !== undefined}>
            {qualifiedName(agent)}
          </option>
        ))}
      </select>
    </label>
  );
}

export function NewTicketDialog({ agents, onClose }: DialogProps) {
  const create = ({ title = '', text, assignee }: Record<string, string>) =>
    api('POST /tickets', { body: { title, text: text || undefined, assignee } });
  return (
    <FormDialog title="New ticket" submitLabel="Give it to the agent" onSubmit={create} onClose={onClose}>
      <Field name="title" label="Title" required autoFocus />
      <label className="field">
        What to do, and how you will check it
        <textarea className="input ticket-text" name="text" rows={5} />
      </label>
      <AssigneeField agents={agents} defaultValue="" />
    </FormDialog>
  );
}

/** Arrow keys change a closed list's value at each press, so nothing is sent until the user confirms. */
function Reassign({ id, members, current }: { id: string; members: Session[]; current: Session | undefined }) {
  const [chosenId, choose] = useState(current?.id ?? '');
  const chosen = members.find((member) => member.id === chosenId);
  const assign = useAction(() => api('POST /tickets/:id/assign', { params: { id }, body: { assignee: chosenId } }));
  return (
    <>
      <div className="ticket-assignee">
        <AssigneeField agents={members} value={chosen?.id ?? ''} onChange={({ target }) => choose(target.value)} />
        <Button
          className="button"
          isDisabled={!chosen || chosen === current}
          isPending={assign.isPending}
          onPress={() => assign.run()}
        >
          Assign
        </Button>
      </div>
      <ErrorMessage error={assign.error} />
    </>
  );
}

export function TicketDialog({ ticket, agents, onClose }: DialogProps & { ticket: Ticket }) {
  const { id, title, text, group, status, assignee, history } = ticket;
  const [note, setNote] = useState('');
  const params = { id };
  const noteText = note.trim() || undefined;
  const update = useAction((request: Promise<unknown>) => request.then(() => setNote('')));
  const members = membersFor(ticket, agents);
  const member = members.find((agent) => agent.id === assignee?.id);

  return (
    <PanelDialog title={`${id}: ${title}`} isWide onClose={onClose}>
      <p className="muted">
        {TICKET_STATUS_LABELS[status]}, in “{group}”.{' '}
        {member && (
          <Link to="/s/$id/conversation" params={{ id: member.id }} className="ticket-link">
            Open {member.name}
          </Link>
        )}
      </p>
      {text && <pre className="plain-text">{escapeHiddenCharacters(text)}</pre>}
      <ul className="entries" aria-label="History">
        {history.map((event) => (
          <li key={`${event.time} ${event.action}`} className="activity">
            <span>
              <b>{actorName(event.actor)}</b> {event.action}
            </span>
            <time className="muted" dateTime={event.time}>
              {dateText(event.time)}
            </time>
            {event.text && <small className="plain-text">{escapeHiddenCharacters(event.text)}</small>}
          </li>
        ))}
      </ul>
      {status === 'open' && <Reassign key={member?.id} id={id} members={members} current={member} />}
      <Field label={status === 'open' ? 'A note' : 'A note, or what is still to do'} value={note} onChange={setNote} />
      <ErrorMessage error={update.error} />
      <div className="form-actions">
        {status !== 'open' && (
          <Button
            className="button"
            isDisabled={update.isPending}
            onPress={() => update.run(api('POST /tickets/:id/reopen', { params, body: { reason: noteText } }))}
          >
            Reopen
          </Button>
        )}
        {status !== 'closed' && (
          <Button
            className={status === 'open' ? 'button' : 'button primary'}
            isDisabled={update.isPending}
            onPress={() => update.run(api('POST /tickets/:id/verify', { params, body: { note: noteText } }))}
          >
            {status === 'open' ? 'Close it with no report' : 'Verify and close'}
          </Button>
        )}
      </div>
    </PanelDialog>
  );
}
