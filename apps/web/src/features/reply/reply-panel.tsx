import { useReply } from '@roam/dashboard/use-reply';
import type { Session } from '@roam/protocol/schemas';
import type { ReactNode } from 'react';
import { hasRole } from '../../api/backend.ts';
import { notices } from '../../ui/toasts.tsx';
import { useScrollToEnd } from '../../ui/use-scroll-to-end.ts';
import { UnsentList } from '../compose/unsent-list.tsx';
import { useUploads } from '../compose/uploads.ts';
import { TypingIndicator } from '../sessions/presence.tsx';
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

  /**
   * If part of a permission request is still below the view, scrolls down a page and returns true. This keeps a typed
   * "y" from approving text that the user has not seen.
   */
  function scrollToUnreadText(): boolean {
    const text = area.current?.querySelector('.question-text');
    if (!area.current || !text || prompt?.kind !== 'permission') return false;
    if (text.getBoundingClientRect().bottom <= area.current.getBoundingClientRect().bottom + 1) return false;
    area.current.scrollBy(0, area.current.clientHeight * 0.9);
    notices.show({ text: 'Read the whole request first. Enter scrolls down, and at the end it sends your answer.' });
    return true;
  }

  async function send(now: boolean): Promise<unknown> {
    if (reply.type === 'empty') return notices.show({ text: 'Add a message that says what to do with the files.' });
    if (uploads.blockedReason && reply.type !== 'shell') return notices.show({ text: uploads.blockedReason });
    if (!now && reply.type === 'answer' && reply.choice !== 'deny' && scrollToUnreadText()) return;
    resume();
    const sending = box.send(now);
    if (reply.type === 'message') uploads.clear();
    return sending;
  }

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
      {children !== undefined && <TypingIndicator session={session} />}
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
          renderFooter(<ReplyForm session={session} box={box} uploads={uploads} lastReply={lastReply} onSend={send} />)}
      </div>
    </div>
  );
}
