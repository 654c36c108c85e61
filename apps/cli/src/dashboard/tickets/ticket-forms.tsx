// The forms that create and change tickets.

import { useBackend } from '@roam/dashboard/backend';
import { stateLabel } from '@roam/dashboard/row-text';
import { membersFor } from '@roam/dashboard/ticket-text';
import type { Notices } from '@roam/dashboard/use-notice';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import type { Ticket } from '@roam/protocol/teams';
import { useState } from 'react';
import { type Field, FormFooter } from '../ui/form-footer.tsx';

export type TicketChange = 'assign' | 'verify' | 'reopen';

interface FormProps {
  agents: Session[];
  notices: Notices;
  /** Called with the ticket once the server has changed it, or with nothing if the user cancels. */
  onClose(ticket?: Ticket): void;
}

function assigneeField(agents: Session[], value: string, onChange: Field['onChange']): Field {
  const options = agents.map((agent) => ({
    value: agent.id,
    label: qualifiedName(agent),
    detail: [stateLabel(agent), agent.group].filter(Boolean).join(' · '),
  }));
  return { label: 'Assignee', placeholder: 'Choose an agent', options, value, onChange, isRequired: true };
}

/** Sends a form's request once, however often Enter is pressed. If it fails, the form stays open with its text. */
function useSubmit({ notices, onClose }: FormProps) {
  const [isSending, setSending] = useState(false);
  return async (request: () => Promise<Ticket>, describe: (ticket: Ticket) => string) => {
    if (isSending) return;
    setSending(true);
    notices.show({ text: 'Sending…' });
    const ticket = await notices.attempt(request());
    setSending(false);
    if (!ticket) return;
    notices.show({ text: describe(ticket) });
    onClose(ticket);
  };
}

const givenText = ({ id, assignee }: Ticket) => `Gave ${id} to “${assignee?.name}”.`;

export function NewTicketForm(props: FormProps) {
  const { api } = useBackend();
  const submit = useSubmit(props);
  const [title, setTitle] = useState('');
  const [text, setText] = useState('');
  const [assignee, setAssignee] = useState('');
  const body = { title: title.trim(), text: text.trim() || undefined, assignee };
  return (
    <FormFooter
      title="New ticket"
      fields={[
        { label: 'Title', value: title, onChange: setTitle, isRequired: true },
        { label: 'Details', placeholder: 'What to do, and how you will check it', value: text, onChange: setText },
        assigneeField(props.agents, assignee, setAssignee),
      ]}
      effect="gives it to the agent"
      onSubmit={() => submit(() => api('POST /tickets', { body }), givenText)}
      onClose={() => props.onClose()}
    />
  );
}

export function ChangeTicketForm({ ticket, change, ...props }: FormProps & { ticket: Ticket; change: TicketChange }) {
  const { api } = useBackend();
  const submit = useSubmit(props);
  const { id, title, status } = ticket;
  const [assignee, setAssignee] = useState(ticket.assignee?.id ?? '');
  const [note, setNote] = useState('');
  const params = { id };
  const text = note.trim() || undefined;
  const members = membersFor(ticket, props.agents);
  const isSameAssignee = assignee === ticket.assignee?.id;
  const noteField = (placeholder: string) => ({ label: 'Note', placeholder, value: note, onChange: setNote });
  const cancel = () => props.onClose();

  const forms = {
    assign: {
      fields: [assigneeField(members, assignee, setAssignee)],
      effect: `${isSameAssignee ? 'leaves it with' : 'gives it to'} “${members.find((agent) => agent.id === assignee)?.name}”`,
      onSubmit: () =>
        isSameAssignee
          ? cancel()
          : submit(() => api('POST /tickets/:id/assign', { params, body: { assignee } }), givenText),
    },
    verify: {
      fields: [noteField('How you checked the work, if you like')],
      effect: status === 'open' ? 'closes it with no report' : 'verifies and closes it',
      onSubmit: () =>
        submit(
          () => api('POST /tickets/:id/verify', { params, body: { note: text } }),
          () => `Closed ${id}.`,
        ),
    },
    reopen: {
      fields: [noteField('What is still to do')],
      effect: 'reopens it, and tells its assignee',
      onSubmit: () =>
        submit(
          () => api('POST /tickets/:id/reopen', { params, body: { reason: text } }),
          () => `Reopened ${id}.`,
        ),
    },
  };
  return <FormFooter title={`${id}: ${title}`} {...forms[change]} onClose={cancel} />;
}
