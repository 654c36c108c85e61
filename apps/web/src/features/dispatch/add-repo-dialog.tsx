import { machineChoices, otherMachine } from '@roam/dashboard/machine-choice';
import { useMachines } from '@roam/dashboard/use-machines';
import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Repo } from '@roam/protocol/repos';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { MachineField } from '../machines/machine-field.tsx';

export function AddRepoDialog({ onAdded, onClose }: { onAdded(repo: Repo): unknown; onClose(): void }) {
  const [progress, setProgress] = useState<string>();
  const [machine, setMachine] = useState(LOCAL_MACHINE);
  const on = otherMachine(machine);

  async function add({ source = '', name }: Record<string, string>): Promise<unknown> {
    for await (const step of await api('POST /repos', {
      body: { source, name: name || undefined, on },
      mayTakeLong: true,
    })) {
      if (step.type === 'progress') setProgress(step.text);
      if (step.type === 'added') return onAdded(step.repo);
      if (step.type === 'failed') throw RoamError.from(step.error as ErrorBody);
    }
    throw new RoamError('unreachable', 'The server stopped before the repository was added.', 'Try again.');
  }

  return (
    <FormDialog
      title="Add a repository"
      submitLabel="Add"
      onSubmit={(fields) => add(fields).finally(() => setProgress(undefined))}
      onClose={onClose}
    >
      <Field
        name="source"
        label="URL or folder"
        placeholder="git@github.com:you/app.git"
        hint={`roam clones a URL. A folder must be on ${on ?? 'the machine where roam runs'}.`}
        isCode
        required
        autoFocus
      />
      <Field name="name" label="Name" placeholder="The repository's own name" />
      <MachineField choices={machineChoices(useMachines())} value={machine} onChange={setMachine} />
      {progress && (
        <p className="muted truncated" role="status">
          {progress}
        </p>
      )}
    </FormDialog>
  );
}
