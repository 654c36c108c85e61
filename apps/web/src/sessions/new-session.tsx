import { useNavigate } from '@tanstack/react-router';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../server/api.ts';
import { addSession, sessions } from '../server/live-sessions.ts';
import { expectedSize } from '../terminal/metrics.ts';
import { PALETTES } from '../theme/palettes.ts';
import { theme } from '../theme/theme.ts';
import { Field } from '../ui/field.tsx';
import { FormDialog } from '../ui/form-dialog.tsx';
import { commandWords } from './command-words.ts';

export function NewSessionButton({ iconOnly }: { iconOnly?: boolean }) {
  const [isOpen, setOpen] = useState(false);
  const navigate = useNavigate();

  const start = async ({ command, cwd, name, group }: Record<string, string>) => {
    const fields = {
      ...(command && commandWords(command)),
      cwd: cwd || undefined,
      name: name || undefined,
      group: group || undefined,
    };
    const session = await api('POST /sessions', {
      body: { ...fields, size: expectedSize(), palette: PALETTES[theme.value] },
    });
    addSession(session);
    // Closed first, or the dialog would take the focus back from the terminal.
    setOpen(false);
    await navigate({ to: '/s/$id', params: { id: session.id } });
  };

  return (
    <>
      <Button
        className={`button ${iconOnly ? 'quiet' : 'primary'}`}
        aria-label="New session"
        onPress={() => setOpen(true)}
      >
        <Plus />
        {!iconOnly && 'New session'}
      </Button>
      {isOpen && (
        <FormDialog title="New session" submitLabel="Start" onSubmit={start} onClose={() => setOpen(false)}>
          <Field
            name="command"
            label="Command"
            placeholder="claude"
            hint="Leave it empty for your login shell."
            isCode
            autoFocus
          />
          <Field
            name="cwd"
            label="Folder"
            placeholder="~"
            defaultValue={sessions.value?.at(-1)?.cwd}
            hint="On the machine where roam runs."
            isCode
          />
          <div className="form-pair">
            <Field name="name" label="Name" placeholder="Optional" />
            <Field name="group" label="Group" placeholder="Optional" />
          </div>
        </FormDialog>
      )}
    </>
  );
}
