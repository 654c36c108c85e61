import { useHasMachines } from '@roam/dashboard/use-machines';
import { useNow } from '@roam/dashboard/use-now';
import { useTickets } from '@roam/dashboard/use-tickets';
import type { Session } from '@roam/protocol/schemas';
import type { Ticket } from '@roam/protocol/teams';
import { type ReactNode, useState } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import { type Actions, isCloseKey, type Key, runAction } from '../../terminal/keys.ts';
import { ChoiceList, useChoice } from '../ui/choice-list.tsx';
import { useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import type { Hints } from '../ui/hint.tsx';
import { toLines } from '../ui/lines.tsx';
import { missingLines, noticeLines } from '../ui/notice-lines.ts';
import { FixedLines, PagerView } from '../ui/pager-view.tsx';
import { KeysFooter } from '../ui/prompt-footers.tsx';
import { ReaderFooter, useSearch } from '../ui/reader-footer.tsx';
import { useReader } from '../ui/use-reader.ts';
import { ChangeTicketForm, NewTicketForm, type TicketChange } from './ticket-forms.tsx';
import { ticketChoices, ticketParagraphs } from './ticket-lines.ts';

const NO_TICKETS =
  'No tickets. A coordinator gives its members their work as tickets, and you can give one to any agent.';

/** The changes that a ticket allows, by its status, with the key and the hint for each. */
const CHANGES: Record<Ticket['status'], [key: string, change: TicketChange, hint: string][]> = {
  open: [
    ['a', 'assign', 'a assigns'],
    ['v', 'verify', 'v closes'],
  ],
  reported: [
    ['v', 'verify', 'v verifies'],
    ['r', 'reopen', 'r reopens'],
  ],
  closed: [['r', 'reopen', 'r reopens']],
};

/** Lists the tickets by status, shows one with its history, and creates and changes them. */
export function TicketsView({ controls, notice, onClose }: ViewProps) {
  const { sessions, notices } = controls;
  const width = useSize().cols - 2;
  const { data: all, missing, error } = useTickets();
  const now = useNow(sessions);
  const [chosenGroup, setGroup] = useState('');
  const [openId, setOpenId] = useState<string>();
  const [form, setForm] = useState<'new' | { change: TicketChange; ticket: Ticket }>();
  const agents = sessions.filter(({ agent }) => agent);
  const groups = ['', ...new Set(all?.map(({ group }) => group))];
  const group = groups.includes(chosenGroup) ? chosenGroup : '';
  const shown = all?.filter((ticket) => !group || ticket.group === group) ?? [];
  const choices = ticketChoices(shown, agents, now, width, useHasMachines());
  const choice = useChoice(choices);
  const opened = all?.find(({ id }) => id === openId);
  const ticket = opened ?? choice.chosen?.ticket;
  const assignee = agents.find(({ id }) => id === ticket?.assignee?.id);
  const changes = ticket ? CHANGES[ticket.status] : [];

  const ticketActions: Actions = {
    ...Object.fromEntries(changes.map(([key, change]) => [key, () => ticket && setForm({ change, ticket })])),
    o: () => assignee && controls.openView({ type: 'conversation', id: assignee.id }),
    '?': () => controls.openView({ type: 'help', section: 'Tickets' }),
  };
  const ticketHints = [...changes.map(([, , hint]) => hint), assignee && 'o its agent'];

  function closeForm(changed?: Ticket): void {
    if (changed) choice.choose(changed.id);
    setForm(undefined);
  }
  const formProps = { agents, notices, onClose: closeForm };
  const formFooter =
    form && (form === 'new' ? <NewTicketForm {...formProps} /> : <ChangeTicketForm {...form} {...formProps} />);

  if (opened)
    return (
      <TicketDetail
        {...{ agents, notice, formFooter }}
        ticket={opened}
        actions={ticketActions}
        hints={ticketHints}
        onClose={() => setOpenId(undefined)}
      />
    );

  function handle(key: Key): unknown {
    notices.show();
    const actions: Actions = {
      ...ticketActions,
      enter: () => setOpenId(ticket?.id),
      right: () => setOpenId(ticket?.id),
      n: () =>
        agents.length > 0 ? setForm('new') : notices.show({ text: 'A ticket needs an agent. Dispatch one first.' }),
      g: () => setGroup(groups[groups.indexOf(group) + 1] ?? ''),
      'alt+t': onClose,
    };
    return runAction(actions, key) || (isCloseKey(key) ? onClose() : choice.handle(key));
  }

  const hasGroups = groups.length > 2;
  const title = `Tickets${group ? `  in “${group}”` : ''}`;
  return (
    <>
      <FixedLines
        lines={[
          { text: clip(title, width), bold: true },
          ...missingLines(missing, width),
          ...noticeLines({ error }, width),
        ]}
      />
      <ChoiceList choices={choices} chosen={choice.chosen} empty={toLines(all ? NO_TICKETS : 'Loading…', width)} />
      {notice}
      {formFooter ?? (
        <KeysFooter
          hints={[
            ticket && 'Enter opens',
            agents.length > 0 && 'n new',
            ...ticketHints,
            hasGroups && 'g groups',
            '? help · Esc closes',
          ]}
          onKey={handle}
        />
      )}
    </>
  );
}

interface TicketDetailProps extends Omit<ViewProps, 'controls'> {
  ticket: Ticket;
  agents: Session[];
  actions: Actions;
  hints: Hints;
  formFooter: ReactNode;
}

function TicketDetail({ ticket, agents, notice, formFooter, ...footer }: TicketDetailProps) {
  const search = useSearch();
  const reader = useReader(ticketParagraphs(ticket, agents), { search: search.text });
  return (
    <>
      <PagerView box={reader.box} lines={reader.lines} />
      {notice}
      {formFooter ?? <ReaderFooter reader={reader} search={search} {...footer} />}
    </>
  );
}
