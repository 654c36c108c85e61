import { useBackend } from '@roam/dashboard/backend';
import { moveChoices, moveSession } from '@roam/dashboard/move-session';
import { useMachines } from '@roam/dashboard/use-machines';
import type { Notices } from '@roam/dashboard/use-notice';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { FormFooter } from '../ui/form-footer.tsx';
import { machineFields } from './machine-field.ts';

const TIMES = [
  { value: 'later', label: 'When its turn ends' },
  { value: 'now', label: 'Now', detail: 'Interrupts its turn' },
];

export function MoveFooter({ session, notices, onClose }: { session: Session; notices: Notices; onClose(): void }) {
  const { api } = useBackend();
  const choices = moveChoices(useMachines(), session);
  const [to, setTo] = useState(choices[0]?.id ?? '');
  const [when, setWhen] = useState('later');

  function start(): void {
    onClose();
    void moveSession(api, notices, session, to, when === 'now');
  }

  return (
    <FormFooter
      title={`Move “${qualifiedName(session)}” to another machine`}
      fields={[...machineFields(choices, to, setTo), { label: 'When', options: TIMES, value: when, onChange: setWhen }]}
      effect={`moves it to ${to}`}
      onSubmit={start}
      onClose={onClose}
    />
  );
}
