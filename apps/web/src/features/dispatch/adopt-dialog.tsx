import { machineChoices } from '@roam/dashboard/machine-choice';
import { useAdoption } from '@roam/dashboard/use-adoption';
import { useMachines } from '@roam/dashboard/use-machines';
import { RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { formatLastActive } from '@roam/protocol/session-text';
import type { PermissionMode } from '@roam/protocol/states';
import { useState } from 'react';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { Checkbox, Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { MachineField } from '../machines/machine-field.tsx';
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
  const [machine, setMachine] = useState(LOCAL_MACHINE);
  const [chosenId, choose] = useState<string>();
  const { conversations = [], warnings, error, adopt, refusedId, emptyText } = useAdoption(filter, machine);
  const chosen = conversations.find(({ id }) => id === chosenId) ?? conversations[0];

  async function adoptChosen({ worktree, force }: Record<string, string>): Promise<void> {
    if (!chosen) throw new RoamError('bad-request', 'No conversation is chosen.', 'Choose one from the list.');
    const choices = { permissionMode, copyChanges: Boolean(worktree), force: Boolean(force) };
    onAdopted(await adopt(chosen, { ...newTerminalSettings(), ...choices }));
  }

  return (
    <FormDialog title="Adopt a conversation" submitLabel="Adopt" isWide onSubmit={adoptChosen} onClose={onClose}>
      <MachineField choices={machineChoices(useMachines())} value={machine} onChange={setMachine} />
      <Field label="Filter" placeholder="A prompt, an agent or a folder" onChange={setFilter} />
      <div className="saved-conversations" role="radiogroup" aria-label="Conversations">
        {conversations.map((one) => (
          <label key={one.id} className="checkbox">
            <input type="radio" name="conversation" checked={one === chosen} onChange={() => choose(one.id)} />
            <span className="menu-text">
              <span className="truncated">{one.title}</span>
              <small className="muted">{`${one.agent} · ${formatLastActive(one, Date.now())} · ${one.cwd}`}</small>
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
      {chosen && chosen.id === refusedId && <Checkbox name="force" label="Adopt it anyway" />}
    </FormDialog>
  );
}
