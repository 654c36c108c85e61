import { randomUUID } from 'node:crypto';
import { useStore } from '@nanostores/react';
import { useBackend } from '@roam/dashboard/backend';
import {
  commentLocation,
  fileOfComment,
  formatComments,
  newComment,
  placeComment,
  placeInLatestDiff,
} from '@roam/dashboard/review-comments';
import type { Notices } from '@roam/dashboard/use-notice';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { useMemo, useState } from 'react';
import { type ReviewComment, useStored } from '../storage/stored.ts';
import { ChoiceFooter, FooterPanel, KeysFooter, LineFooter } from '../ui/prompt-footers.tsx';
import type { ReviewRow } from './review-rows.ts';
import type { ReviewFile } from './use-patches.ts';

/** A review's comments, with the footers that write them and send them to the agent. */
export function useComments(session: Session, files: ReviewFile[], notices: Notices) {
  const { api, unsent } = useBackend();
  const { comments: store } = useStored();
  const { id, name, state, prompt } = session;
  const stored = useStore(store);
  const all = useMemo(() => stored.filter((comment) => comment.session === id), [stored, id]);
  const [edited, setEdited] = useState<ReviewComment>();
  const [sending, setSending] = useState<'asking' | 'placing'>();
  const count = pluralize(all.length, 'comment');

  const remove = (removed: ReviewComment[]) =>
    store.set(store.get().filter((comment) => !removed.some(({ key }) => key === comment.key)));
  const placeAsShown = (comment: ReviewComment) => placeComment(comment, fileOfComment(comment, files));

  function save(comment: ReviewComment, text: string): void {
    remove([comment]);
    if (text) store.set([...store.get(), { ...comment, text }]);
    setEdited(undefined);
  }

  async function send(now: boolean): Promise<void> {
    setSending('placing');
    notices.show({ text: `Sending ${count}…` });
    const text = formatComments((await placeInLatestDiff(api, id, all)) ?? all.map(placeAsShown));
    const intent = { action: 'messages', id, body: { text, now } } as const;
    const request = unsent.send({ box: id, label: count, intent, draft: { text: '', comments: all } });
    remove(all);
    setSending(undefined);
    if (await notices.attempt(request)) notices.show({ text: `Sent ${count} to “${name}” as one message.` });
  }

  function footer() {
    if (edited)
      return (
        <>
          <FooterPanel title={`${commentLocation(placeAsShown(edited))}  ${edited.quote.trim()}`} />
          <LineFooter
            effect="saves the comment"
            initial={edited.text}
            placeholder="What should change here?"
            onSubmit={(text) => save(edited, text)}
            onClose={() => setEdited(undefined)}
          />
        </>
      );
    if (sending === 'placing') return <KeysFooter hints={['Checking where the lines are now…']} onKey={() => {}} />;
    if (sending !== 'asking') return undefined;
    const isBusy = state === 'working' || prompt !== null;
    return (
      <ChoiceFooter
        question={`Send ${count} to “${name}”?`}
        choices={{
          y: [isBusy ? 'queues the message' : 'sends the message', () => send(false)],
          ...(isBusy && { i: ['interrupts and sends', () => send(true)] }),
        }}
        onClose={() => setSending(undefined)}
      />
    );
  }

  return {
    all,
    footer: footer(),
    remove,
    /** Edits the comment in a row, or starts one on its line. */
    write({ comment, file, change }: ReviewRow): void {
      if (comment) setEdited(comment);
      else if (file && change)
        setEdited({ ...newComment(file.path, file.patch, change), key: randomUUID(), session: id });
    },
    askToSend: () => all.length > 0 && setSending('asking'),
  };
}
