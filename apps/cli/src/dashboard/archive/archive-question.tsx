import { archiveSession, archivingEffects } from '@roam/dashboard/archive-session';
import { useBackend } from '@roam/dashboard/backend';
import { unarchive } from '@roam/dashboard/use-archive';
import type { Notice } from '@roam/dashboard/use-notice';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useState } from 'react';
import { useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { toLines } from '../ui/lines.tsx';
import { PagerView } from '../ui/pager-view.tsx';
import { ChoiceFooter, KeysFooter } from '../ui/prompt-footers.tsx';

const UNARCHIVING_EFFECTS =
  'This session is archived, so it can only be read. Unarchiving lists it again, with its worktree.';

/** Asks whether to archive a session, or to bring an archived one back. It is a view, so that any other view can open it. */
export function ArchiveQuestion({ session, controls, onClose }: ViewProps & { session: Session }) {
  const backend = useBackend();
  const width = useSize().cols - 2;
  const [isBusy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<RoamError>();
  const verb = session.archivedAt ? 'Unarchive' : 'Archive';

  async function run(action: Promise<Notice>): Promise<void> {
    setBusy(true);
    try {
      const notice = await action;
      controls.closeViews();
      if (session.archivedAt) controls.list.select(session.id);
      controls.notices.show(notice);
    } catch (error) {
      setBusy(false);
      if (error instanceof RoamError && errorCode(error) === 'unsaved-work' && !refusal) return setRefusal(error);
      onClose();
      controls.notices.show({ error });
    }
  }

  const confirm = () =>
    run(session.archivedAt ? unarchive(backend, session) : archiveSession(backend.api, session, refusal !== undefined));
  return (
    <>
      <PagerView lines={toLines(session.archivedAt ? UNARCHIVING_EFFECTS : archivingEffects(session), width)} />
      {isBusy ? (
        <KeysFooter
          hints={[`${verb.slice(0, -1)}ing “${qualifiedName(session)}”…`]}
          onKey={({ name }) => name === 'ctrl+c' && onClose()}
        />
      ) : (
        <ChoiceFooter
          question={
            refusal
              ? `Save this under a rescue ref, and archive the session? ${errorMessage(refusal)}`
              : `${verb} “${qualifiedName(session)}”?`
          }
          lines={refusal?.details}
          choices={{ y: [refusal ? 'rescues and archives' : `${verb.toLowerCase()}s it`, confirm] }}
          onClose={onClose}
        />
      )}
    </>
  );
}
