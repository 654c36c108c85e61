import { useReply } from '@roam/dashboard/use-reply';
import type { Session } from '@roam/protocol/schemas';
import type { ReactNode } from 'react';
import { hasRole } from '../../api/backend.ts';
import { notices, ToastSlot } from '../../ui/toasts.tsx';
import { useScrollToEnd } from '../../ui/use-scroll-to-end.ts';
import { UnsentList } from '../compose/unsent-list.tsx';
import { useUploads } from '../compose/uploads.ts';
import { TypingIndicator } from '../sessions/presence.tsx';
import { scrollToUnreadText } from './decision-card.tsx';
import { ProgramReply } from './program-reply.tsx';
import { NextProposal, OwnProposals } from './proposals.tsx';
import { Question } from './question.tsx';
import { Receipts } from './receipts.tsx';
import { ReplyForm } from './reply-form.tsx';
import { ShellOutput } from './shell-output.tsx';

interface ReplyPanelProps {
  session: Session;
  /** The agent's last message, which is used to suggest a reply. */
  lastReply?: string;
  /** Hides the receipts of delivered messages, for views whose content already shows those messages. */
  hidesDeliveredReceipts?: boolean;
  /** Wraps the reply form, or returns something else to show in its place. */
  renderFooter?(form: ReactNode): ReactNode;
  children?: ReactNode;
}

/** Shows `children`, then any proposal or dialog that needs a decision, and then the reply box. */
export function ReplyPanel({
  session,
  lastReply,
  hidesDeliveredReceipts,
  renderFooter = (form) => form,
  children,
}: ReplyPanelProps) {
  const { id, prompt } = session;
  const uploads = useUploads(id);
  const box = useReply(session, notices, uploads.uploaded);
  const { area, resume } = useScrollToEnd('.question:last-child');
  const { reply, shellRun } = box;

  const focusBox = () => area.current?.parentElement?.querySelector('textarea')?.focus();

  async function send(now: boolean): Promise<unknown> {
    if (reply.type === 'empty') return notices.show({ text: 'Add a message that says what to do with the files.' });
    if (uploads.blockedReason && reply.type !== 'shell') return notices.show({ text: uploads.blockedReason });
    const isApproval = !now && reply.type === 'answer' && reply.choice !== 'deny' && prompt?.kind === 'permission';
    if (isApproval && scrollToUnreadText(area.current?.querySelector('.question:last-child')))
      return notices.show({
        text: 'Read the whole request first. Enter scrolls down, and at the end it sends your answer.',
      });
    resume();
    const sending = box.send(now);
    if (reply.type === 'message') uploads.clear();
    return sending;
  }

  const form = <ReplyForm session={session} box={box} uploads={uploads} lastReply={lastReply} onSend={send} />;
  return (
    <div className="reply-panel drop-zone">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="reply-scroll" ref={area} tabIndex={0} aria-label="Recent content">
        <div className="reply-content">
          {children}
          {shellRun && <ShellOutput sessionId={id} run={shellRun} />}
          <NextProposal box={box} />
          {prompt && <Question key={prompt.id} session={session} dialog={prompt} box={box} onCustomAnswer={focusBox} />}
        </div>
      </section>
      {children !== undefined && (
        <>
          <ToastSlot />
          <TypingIndicator session={session} />
        </>
      )}
      <div className="reply-footer">
        <OwnProposals box={box} />
        <Receipts
          messages={box.messages.filter(
            ({ status }) => !hidesDeliveredReceipts || ['queued', 'unconfirmed', 'refused'].includes(status),
          )}
          box={box}
        />
        <UnsentList isListed={(row) => row.box === id} />
        {hasRole('suggest') &&
          !session.archivedAt &&
          renderFooter(session.agent ? form : <ProgramReply session={session}>{form}</ProgramReply>)}
      </div>
    </div>
  );
}
