import { type ErrorBody, RoamError } from '@roam/protocol/errors';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';

export function AddRepoDialog({ onAdded, onClose }: { onAdded(name: string): unknown; onClose(): void }) {
  const [progress, setProgress] = useState<string>();

  async function add({ source = '', name }: Record<string, string>): Promise<unknown> {
    for await (const step of await api('POST /repos', {
      body: { source, name: name || undefined },
      mayTakeLong: true,
    })) {
      if (step.type === 'progress') setProgress(step.text);
      if (step.type === 'added') return onAdded(step.repo.name);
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
        hint="roam clones a URL. A folder must be on the machine where roam runs."
        isCode
        required
        autoFocus
      />
      <Field name="name" label="Name" placeholder="The repository's own name" />
      {progress && (
        <p className="muted truncated" role="status">
          {progress}
        </p>
      )}
    </FormDialog>
  );
}
