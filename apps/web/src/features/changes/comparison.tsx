// Two sessions' work side by side, so that the user can keep one of them.

import { summaryText } from '@roam/dashboard/row-text';
import { KEEP_NOTE, keepOnly, keepQuestion } from '@roam/dashboard/turn-actions';
import { useChanges } from '@roam/dashboard/use-changes';
import { useNow } from '@roam/dashboard/use-now';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { useNavigate } from '@tanstack/react-router';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { notices } from '../../ui/toasts.tsx';
import { LineCounts } from '../sessions/indicators.tsx';
import { StateBadge } from '../sessions/state-badge.tsx';
import { FileList } from './file-list.tsx';

const WHOLE = {};

function Side({ session, other }: { session: Session; other: Session }) {
  const { id, name, agent } = session;
  const changes = useChanges(session, WHOLE);
  const navigate = useNavigate();
  const now = useNow([session]);
  const [isAsking, setAsking] = useState(false);
  async function keep(): Promise<void> {
    notices.show(await keepOnly(backend, session, other));
    await navigate({ to: '/s/$id/changes', params: { id } });
  }
  return (
    <section className="compared" aria-label={name}>
      <header className="card">
        <b className="truncated">{name}</b>
        <StateBadge session={session} />
        <span className="muted">
          {[agent, changes.data && pluralize(changes.data.counts.files, 'file')].filter(Boolean).join(' · ')}
        </span>
        {changes.data && <LineCounts {...changes.data.counts} />}
        <span className="spacer" />
        {!session.archivedAt && (
          <Button className="button" onPress={() => setAsking(true)}>
            Keep this one
          </Button>
        )}
        <p className="muted truncated">{summaryText(session, now)}</p>
      </header>
      <FileList session={session} scope={WHOLE} changes={changes}>
        <p className="muted">No changes.</p>
      </FileList>
      {isAsking && (
        <FormDialog
          title={keepQuestion(session, other)}
          submitLabel="Keep it"
          onSubmit={keep}
          onClose={() => setAsking(false)}
        >
          <p className="muted">{KEEP_NOTE}</p>
        </FormDialog>
      )}
    </section>
  );
}

export function SideBySide({ session, other }: { session: Session; other: Session }) {
  return (
    <div className="side-by-side">
      <Side session={session} other={other} />
      <Side session={other} other={session} />
    </div>
  );
}

export function CompareDialog({
  others,
  onChoose,
  onClose,
}: {
  others: Session[];
  onChoose(id: string): void;
  onClose(): void;
}) {
  return (
    <FormDialog
      title="Compare with another agent"
      submitLabel="Compare"
      onSubmit={async ({ id = '' }) => onChoose(id)}
      onClose={onClose}
    >
      <label className="field">
        Session
        <select name="id" className="input">
          {others.map(({ id, name }) => (
            <option key={id} value={id}>
              {name}
            </option>
          ))}
        </select>
      </label>
    </FormDialog>
  );
}
