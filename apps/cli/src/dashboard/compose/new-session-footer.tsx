import { machineChoices, otherMachine } from '@roam/dashboard/machine-choice';
import { parseCommand } from '@roam/dashboard/parse-command';
import { useMachines } from '@roam/dashboard/use-machines';
import type { Notices } from '@roam/dashboard/use-notice';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { NewSession, Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { absoluteFolder } from '../../arguments/folder.ts';
import { withTilde } from '../list/row-line.tsx';
import { machineFields } from '../machines/machine-field.ts';
import { useTty } from '../ui/context.ts';
import { FormFooter } from '../ui/form-footer.tsx';

interface NewSessionFooterProps {
  notices: Notices;
  startSession(fields: NewSession): Promise<Session>;
  onClose(): void;
}

/** Starts a session that runs a shell or any other program. If that fails, the form stays open with its text. */
export function NewSessionFooter({ notices, startSession, onClose }: NewSessionFooterProps) {
  const { cwd } = useTty();
  const [texts, setTexts] = useState({ command: '', folder: '', name: '', group: '' });
  const machines = machineChoices(useMachines());
  const [machine, setMachine] = useState(LOCAL_MACHINE);
  const on = otherMachine(machine);
  const [isStarting, setStarting] = useState(false);
  const field = (key: keyof typeof texts, label: string, placeholder: string) => ({
    label,
    placeholder,
    value: texts[key],
    onChange: (text: string) => setTexts({ ...texts, [key]: text }),
  });
  const given = (key: keyof typeof texts) => texts[key].trim() || undefined;

  /** This machine's folders mean nothing to a remote server, or to another machine. */
  function folder(): string | undefined {
    if (on) return given('folder') ?? '~';
    return cwd === undefined ? given('folder') : absoluteFolder(given('folder'));
  }

  async function start(): Promise<Session> {
    const command = given('command');
    return startSession({
      ...(command && parseCommand(command)),
      cwd: folder(),
      on,
      name: given('name'),
      group: given('group'),
    });
  }

  async function submit(): Promise<void> {
    if (isStarting) return;
    setStarting(true);
    notices.show();
    if (await notices.attempt(start())) onClose();
    else setStarting(false);
  }

  return (
    <FormFooter
      title="New session"
      fields={[
        field('command', 'Command', 'Your login shell'),
        field('folder', 'Folder', cwd && !on ? withTilde(cwd) : `${on ?? 'The server'}'s home folder`),
        field('name', 'Name', "The program's name"),
        field('group', 'Group', 'None'),
        ...machineFields(machines, machine, setMachine),
      ]}
      effect="starts it"
      onSubmit={submit}
      onClose={onClose}
    />
  );
}
