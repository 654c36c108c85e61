import {
  DRAIN_EFFECTS,
  drainMachine,
  hubText,
  JOIN_EFFECTS,
  LEAVING_EFFECTS,
  machineFacts,
  machineProblems,
  machineStatus,
  REMOVAL_EFFECTS,
  removeMachine,
  undoDrain,
  useMachineList,
} from '@roam/dashboard/use-machine-list';
import type { Notice } from '@roam/dashboard/use-notice';
import { useNow } from '@roam/dashboard/use-now';
import type { Machine } from '@roam/protocol/machines';
import { Ellipsis, Link2, LogOut, Plus, Server, ServerOff, Trash2, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { isLoopback, urlToHandOut } from '../../ui/address.ts';
import { Loading } from '../../ui/empty.tsx';
import { ErrorMessage, renderBackticks } from '../../ui/error-message.tsx';
import { Checkbox } from '../../ui/field.tsx';
import { FormDialog, PanelDialog } from '../../ui/form-dialog.tsx';
import { MenuButton, type MenuEntry } from '../../ui/menu-button.tsx';
import { notices } from '../../ui/toasts.tsx';
import { useAction } from '../../ui/use-action.ts';
import { AddMachineDialog } from './add-machine-dialog.tsx';
import { JoinCommand } from './join-command.tsx';

type Question = { type: 'add' | 'leave' } | { type: 'drain' | 'remove'; name: string };

export default function MachinesPanel({ onClose }: { onClose(): void }) {
  const { machines, hub, error, refetch } = useMachineList();
  const now = useNow([]);
  const [question, ask] = useState<Question>();
  const [link, setLink] = useState<string>();
  const makeLink = useAction(async () => setLink(urlToHandOut(await api('POST /join-tokens', { body: {} }), 'join#')));
  const back = () => ask(undefined);
  const report = (notice: Notice) => {
    notices.show(notice);
    void refetch();
  };

  /** A drain lasts as long as the agents' turns, so the dialog does not wait for it. */
  async function drain(name: string, isNow: boolean): Promise<void> {
    notices.show({ text: `Draining “${name}”…` });
    notices.attempt(drainMachine(api, name, isNow).then(report));
  }

  switch (question?.type) {
    case 'add':
      return <AddMachineDialog onAdded={({ name }) => report({ text: `Added “${name}”.` })} onClose={back} />;
    case 'drain':
      return (
        <FormDialog
          title={`Drain “${question.name}”?`}
          submitLabel="Drain"
          onSubmit={(fields) => drain(question.name, Boolean(fields.now))}
          onClose={back}
        >
          <p className="muted">{DRAIN_EFFECTS}</p>
          <Checkbox name="now" label="Move them now, and interrupt their turns" />
        </FormDialog>
      );
    case 'remove':
      return (
        <FormDialog
          title={`Remove “${question.name}”?`}
          submitLabel="Remove"
          isDestructive
          onSubmit={() => removeMachine(api, question.name).then(report)}
          onClose={back}
        >
          <p className="muted">{REMOVAL_EFFECTS}</p>
        </FormDialog>
      );
    case 'leave':
      return (
        <FormDialog
          title="Leave the hub?"
          submitLabel="Leave"
          isDestructive
          onSubmit={() => api('DELETE /hub').then(refetch)}
          onClose={back}
        >
          <p className="muted">{LEAVING_EFFECTS}</p>
        </FormDialog>
      );
  }

  function actionsOf({ name, kind, draining }: Machine): MenuEntry[] {
    const actions: MenuEntry[] = [
      draining
        ? { label: 'Take agents again', Icon: Undo2, run: () => notices.attempt(undoDrain(api, name).then(report)) }
        : { label: 'Drain…', Icon: LogOut, run: () => ask({ type: 'drain', name }) },
      { label: 'Remove…', Icon: Trash2, isDestructive: true, run: () => ask({ type: 'remove', name }) },
    ];
    if (kind !== 'local') return actions;
    return machines?.length === 1 && !draining ? [] : actions.slice(0, 1);
  }

  return (
    <PanelDialog title="Machines" onClose={onClose}>
      {hub && (
        <div className="banner">
          <p>
            {hubText(hub)} {renderBackticks(hub.problem ?? '')}
          </p>
          <Button className="button" onPress={() => ask({ type: 'leave' })}>
            Leave
          </Button>
        </div>
      )}
      {!machines && !error && <Loading what="the machines" />}
      <ul className="entries" aria-label="Machines">
        {machines?.map((machine) => (
          <MachineEntry key={machine.name} machine={machine} now={now} actions={actionsOf(machine)} />
        ))}
      </ul>
      {machines?.length === 1 && !link && (
        <p className="muted">
          Add another machine to list its sessions here, dispatch agents on it, and move them there. A machine that this
          server cannot reach, such as a laptop, joins with a link.
        </p>
      )}
      <ErrorMessage error={makeLink.error ?? error} />
      {link && (
        <>
          <p className="muted">{JOIN_EFFECTS}</p>
          <JoinCommand key={link} link={link} />
          {isLoopback(link) && (
            <p className="banner caution">
              No other machine can reach this address. Open roam at an address that it can reach, or set the server's
              public URL.
            </p>
          )}
        </>
      )}
      <div className="form-actions">
        <Button className="button" onPress={() => makeLink.run()} isPending={makeLink.isPending}>
          <Link2 />
          {link ? 'Make another link' : 'Make a join link'}
        </Button>
        <Button className={link ? 'button' : 'button primary'} onPress={() => ask({ type: 'add' })}>
          <Plus />
          Add a machine
        </Button>
      </div>
    </PanelDialog>
  );
}

function MachineEntry({ machine, now, actions }: { machine: Machine; now: number; actions: MenuEntry[] }) {
  const { name, reachable } = machine;
  const Icon = reachable ? Server : ServerOff;
  return (
    <li>
      <Icon className="muted" />
      <span className="menu-text">
        <span>{name}</span>
        <small className="muted">{machineFacts(machine)}</small>
        <small className="muted">{machineStatus(machine, now)}</small>
        {machineProblems(machine).map((problem) => (
          <small key={problem} className={reachable ? 'error-text' : 'muted'}>
            {renderBackticks(problem)}
          </small>
        ))}
      </span>
      {actions.length > 0 && (
        <MenuButton label={`Actions for ${name}`} placement="bottom end" actions={actions}>
          <Ellipsis />
        </MenuButton>
      )}
    </li>
  );
}
