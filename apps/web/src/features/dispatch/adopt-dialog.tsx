import { useAdoption } from '@roam/dashboard/use-adoption';
import { RoamError } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import type { PermissionMode } from '@roam/protocol/states';
import { useState } from 'react';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { Checkbox, Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { newTerminalSettings } from '../xterm/metrics.ts';
import './adopt-dialog.css';

interface AdoptDialogProps {
  /** The mode that is picked under the dispatch input. */
  permissionMode: PermissionMode | undefined;
  onAdopted(session: Session): void;
  onClose(): void;
}

/** Lists the conversations that began outside roam, and adopts one. */
export function AdoptDialog({ permissionMode, onAdopted, onClose }: AdoptDialogProps) {
  const [filter, setFilter] = useState('');
  const [chosenId, choose] = useState<string>();
  const { conversations = [], warnings, error, adopt, emptyText } = useAdoption(filter);
  const chosen = conversations.find(({ id }) => id === chosenId) ?? conversations[0];

  async function adoptChosen({ worktree }: Record<string, string>): Promise<void> {
    if (!chosen) throw new RoamError('bad-request', 'No conversation is chosen.', 'Choose one from the list.');
    onAdopted(await adopt(chosen, { ...newTerminalSettings(), permissionMode, copyChanges: Boolean(worktree) }));
  }

  return (
    <FormDialog title="Adopt a conversation" submitLabel="Adopt" isWide onSubmit={adoptChosen} onClose={onClose}>
      <Field
        label="Filter"
        placeholder="A prompt, an agent or a folder"
        hint="If the conversation is still open in a terminal, quit it there first."
        onChange={setFilter}
      />
      <div className="saved-conversations" role="radiogroup" aria-label="Conversations">
        {conversations.map(({ id, title, agent, updatedAt, cwd }) => (
          <label key={id} className="checkbox">
            <input type="radio" name="conversation" checked={id === chosen?.id} onChange={() => choose(id)} />
            <span className="menu-text">
              <span className="truncated">{title}</span>
              <small className="muted">{`${agent} · ${formatAge(updatedAt, Date.now())} · ${cwd}`}</small>
            </span>
          </label>
        ))}
      </div>
      {!chosen && !error && (
        <p className="muted" role="status">
          {emptyText}
        </p>
      )}
      {warnings.map((warning) => (
        <p key={warning} className="error-text">
          {warning}
        </p>
      ))}
      <ErrorMessage error={error} />
      {chosen?.inRepository && (
        <Checkbox name="worktree" label="In a new worktree, with a copy of the folder's uncommitted changes" />
      )}
    </FormDialog>
  );
}
