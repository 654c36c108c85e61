import { loadMerged, NONE_MISSING, useHasMachines, useReachableKey } from '@roam/dashboard/use-machines';
import { withItsMachine } from '@roam/protocol/machine-text';
import type { TrashEntry } from '@roam/protocol/trash';
import { daysLeftText, droppedLine, fileSetText, pathsText, restoredLine, TRASH_DAYS } from '@roam/protocol/work-text';
import { useQuery } from '@tanstack/react-query';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { api } from '../../api/client.ts';
import { ErrorMessage, renderBackticks } from '../../ui/error-message.tsx';
import { Field } from '../../ui/field.tsx';
import { FormDialog, PanelDialog } from '../../ui/form-dialog.tsx';
import { Lines } from '../../ui/lines.tsx';
import { notices } from '../../ui/toasts.tsx';
import { MissingMachines } from '../machines/missing-machines.tsx';
import './trash.css';

/** A `delete` without an entry empties the whole trash. */
type Question = { type: 'restore'; entry: TrashEntry } | { type: 'delete'; entry?: TrashEntry };

async function restore({ name, path }: TrashEntry, folder: string | undefined): Promise<void> {
  const body = { to: folder && folder !== path ? folder : undefined };
  const restored = await api('POST /trash/:name/restore', { params: { name }, body, mayTakeLong: true });
  notices.show({ text: restoredLine(restored) });
}

const remove = (entry: TrashEntry | undefined) =>
  entry
    ? api('DELETE /trash/:name', { params: { name: entry.name }, mayTakeLong: true })
    : api('DELETE /trash', { mayTakeLong: true });

export default function TrashPanel({ onClose }: { onClose(): void }) {
  const [question, setQuestion] = useState<Question>();
  const {
    data,
    error,
    refetch,
    dataUpdatedAt: now,
  } = useQuery({
    queryKey: ['trash', useReachableKey()],
    queryFn: () => loadMerged(backend, (merging) => merging('GET /trash')),
    gcTime: 0,
  });
  const entries = data?.value;
  const hasMachines = useHasMachines();

  if (question?.type === 'restore') {
    const { entry } = question;
    return (
      <FormDialog
        title={`Restore “${entry.name}”`}
        submitLabel="Restore"
        onSubmit={({ folder }) => restore(entry, folder).finally(refetch)}
        onClose={() => setQuestion(undefined)}
      >
        <Lines lines={entry.paths} />
        <Field
          name="folder"
          label="Into the folder"
          hint="Nothing there is overwritten."
          defaultValue={entry.path}
          isCode
        />
      </FormDialog>
    );
  }
  if (question) {
    const { entry } = question;
    return (
      <FormDialog
        title={entry ? `Delete “${entry.name}”?` : 'Empty the trash?'}
        submitLabel="Delete for good"
        isDestructive
        onSubmit={() => remove(entry).finally(refetch)}
        onClose={() => setQuestion(undefined)}
      >
        <p className="muted">git does not have these files, so this may be their only copy.</p>
      </FormDialog>
    );
  }
  return (
    <PanelDialog title="Trash" onClose={onClose}>
      <p className="muted">
        {entries?.length === 0 && 'The trash is empty. '}The ignored files of removed worktrees stay here for{' '}
        {TRASH_DAYS} days.
      </p>
      <ul className="entries" aria-label="Removed worktrees">
        {entries?.map((entry) => (
          <li key={entry.name}>
            <span className="trash-text">
              <span>{hasMachines ? withItsMachine(entry.name) : entry.name}</span>
              <small className="muted">
                {[entry.repo, fileSetText(entry), `${daysLeftText(entry, now)} left`].filter(Boolean).join(' · ')}
              </small>
              <small>{pathsText(entry)}</small>
              {entry.dropped && (
                <small className="error-text">{renderBackticks(droppedLine(entry.name, entry.dropped))}</small>
              )}
            </span>
            <Button
              className="button"
              aria-label={`Restore ${entry.name}`}
              isDisabled={entry.files === 0}
              onPress={() => setQuestion({ type: 'restore', entry })}
            >
              Restore
            </Button>
            <Button
              className="button quiet"
              aria-label={`Delete ${entry.name}`}
              onPress={() => setQuestion({ type: 'delete', entry })}
            >
              <Trash2 />
            </Button>
          </li>
        ))}
      </ul>
      <MissingMachines missing={data?.missing ?? NONE_MISSING} />
      <ErrorMessage error={error} />
      {Boolean(entries?.length) && (
        <Button className="button" onPress={() => setQuestion({ type: 'delete' })}>
          Empty the trash
        </Button>
      )}
    </PanelDialog>
  );
}
