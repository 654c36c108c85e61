import { MOVE_EFFECTS, moveChoices, moveSession } from '@roam/dashboard/move-session';
import { useMachines } from '@roam/dashboard/use-machines';
import { RoamError } from '@roam/protocol/errors';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { Checkbox } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { notices } from '../../ui/toasts.tsx';
import { MachineField } from './machine-field.tsx';

export function MoveDialog({ session, onClose }: { session: Session; onClose(): void }) {
  const choices = moveChoices(useMachines(), session);
  const [to, setTo] = useState(choices[0]?.id ?? '');

  async function start({ now }: Record<string, string>): Promise<void> {
    const choice = choices.find(({ id }) => id === to);
    if (!choice || choice.isDisabled)
      throw new RoamError('refused', `“${to}” cannot take an agent now.`, 'Choose another machine, or try later.');
    void moveSession(api, notices, session, to, Boolean(now));
  }

  return (
    <FormDialog title={`Move “${qualifiedName(session)}”`} submitLabel="Move" onSubmit={start} onClose={onClose}>
      <p className="muted">{MOVE_EFFECTS}</p>
      <MachineField choices={choices} value={to} onChange={setTo} />
      <Checkbox name="now" label="Move now, and interrupt its turn" />
    </FormDialog>
  );
}
