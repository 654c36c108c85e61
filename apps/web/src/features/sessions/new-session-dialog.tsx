import { machineChoices, otherMachine } from '@roam/dashboard/machine-choice';
import { parseCommand } from '@roam/dashboard/parse-command';
import { useMachines } from '@roam/dashboard/use-machines';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { live, sessions } from '../../api/live-sessions.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { MachineField } from '../machines/machine-field.tsx';
import { newTerminalSettings } from '../xterm/metrics.ts';

/** Starts a session that runs a shell or any other program. Agents are started from the dispatch input instead. */
export function NewSessionDialog({ onClose }: { onClose(): void }) {
  const navigate = useNavigate();
  const [machine, setMachine] = useState(LOCAL_MACHINE);
  const on = otherMachine(machine);

  const start = async ({ command, cwd, name, group }: Record<string, string>) => {
    const fields = {
      ...(command && parseCommand(command)),
      cwd: cwd || undefined,
      on,
      name: name || undefined,
      group: group || undefined,
    };
    const session = await api('POST /sessions', {
      body: { ...fields, ...newTerminalSettings() },
    });
    live.add(session);
    // Close the dialog before navigating. Otherwise it would take the focus back from the terminal as it closes.
    onClose();
    await navigate({ to: '/s/$id', params: { id: session.id } });
  };

  return (
    <FormDialog title="New session" submitLabel="Start" onSubmit={start} onClose={onClose}>
      <Field
        name="command"
        label="Command"
        placeholder="Your login shell"
        hint="Any program, with its arguments."
        isCode
        autoFocus
      />
      <MachineField choices={machineChoices(useMachines())} value={machine} onChange={setMachine} />
      <Field
        key={machine}
        name="cwd"
        label="Folder"
        placeholder="~"
        defaultValue={sessions.get()?.findLast((session) => !session.worktree && session.machine === machine)?.cwd}
        hint={`On ${on ?? 'the machine where roam runs'}.`}
        isCode
      />
      <div className="form-pair">
        <Field name="name" label="Name" placeholder="Optional" />
        <Field name="group" label="Group" placeholder="Optional" />
      </div>
    </FormDialog>
  );
}
