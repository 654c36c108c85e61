// The confirmations that the removal key leads to: rescuing unsaved work, or ending all sessions under a header.

import type { Removal } from '@roam/dashboard/use-removal';
import { RoamError } from '@roam/protocol/errors';
import { qualifiedName } from '@roam/protocol/machine-text';
import { pluralize } from '@roam/protocol/work-text';
import { Checkbox } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Lines } from '../../ui/lines.tsx';
import { causeOf } from '../../ui/wording.ts';

const MAX_NAMES = 12;

export function RemovalQuestion({ removal: { question, dismiss, rescue, stopOrDeleteAll } }: { removal: Removal }) {
  if (!question) return null;
  if (question.type === 'rescue') {
    const { session, error } = question;
    return (
      <FormDialog
        title={`Remove “${qualifiedName(session)}”?`}
        submitLabel="Rescue and remove"
        isDestructive
        onSubmit={async () => {
          // Not awaited: the dialog closes at once, and a toast reports the outcome.
          rescue(session);
        }}
        onClose={dismiss}
      >
        <p>{causeOf(error)}</p>
        {error instanceof RoamError && error.details && <Lines lines={error.details} />}
        <p>This work will be saved under a rescue ref.</p>
      </FormDialog>
    );
  }
  const names = question.sessions.map(({ name }) => name);
  return (
    <FormDialog
      title={`End ${pluralize(names.length, 'session')} in “${question.title}”?`}
      submitLabel="End them"
      isDestructive
      onSubmit={async ({ deletes }) => {
        stopOrDeleteAll(question.sessions, deletes !== undefined);
      }}
      onClose={dismiss}
    >
      <Lines lines={names.length > MAX_NAMES ? [...names.slice(0, MAX_NAMES - 1), '…'] : names} />
      <Checkbox name="deletes" defaultChecked label="Delete them too. A session with unsaved work is only stopped." />
    </FormDialog>
  );
}
