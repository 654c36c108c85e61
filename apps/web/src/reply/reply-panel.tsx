import { suggestionFor } from '@roam/dashboard/reply';
import { useReply } from '@roam/dashboard/use-reply';
import type { Session } from '@roam/protocol/schemas';
import { ArrowUp, Zap } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { Keys } from '../commands/keys-view.tsx';
import { AttachButton } from '../compose/attachments.tsx';
import { MessageBox } from '../compose/message-box.tsx';
import { useUploads } from '../compose/uploads.ts';
import { notices } from '../ui/toasts.tsx';
import { Receipts, ShellOutput } from './outbox.tsx';
import { Question } from './question.tsx';
import { useEndInView } from './use-end-in-view.ts';

interface ReplyPanelProps {
  session: Session;
  /** The agent's, from which a reply may be suggested. */
  lastWords: string | undefined;
  /** Messages that are done are in the content already. */
  hidesDone?: boolean;
  children: ReactNode;
}

function placeholderFor({ prompt, agent }: Session): string {
  if (prompt?.kind === 'question') return "An option's number, or an answer of your own";
  if (prompt) return `y approves, n denies${prompt.options.length > 0 ? ", or an option's number" : ''}`;
  return agent
    ? 'Reply, or send a /command, or run a !line in its folder'
    : 'A line to type into it, or a !line to run in its folder';
}

/** Something to read, then a session's open question, and a box in which to answer or reply. */
export function ReplyPanel({ session, lastWords, hidesDone, children }: ReplyPanelProps) {
  const { id, prompt, agent, state } = session;
  const uploads = useUploads(id);
  const box = useReply(session, notices, uploads.ids);
  const { area, resume } = useEndInView();
  const { reply, shellRun } = box;
  const suggestion = suggestionFor(session, lastWords);

  /** A typed approval turns the page first, for as long as some of the request lies below it. */
  function showUnread(): boolean {
    const text = area.current?.querySelector('.question-text');
    if (!area.current || !text || prompt?.kind !== 'permission') return false;
    if (text.getBoundingClientRect().bottom <= area.current.getBoundingClientRect().bottom + 1) return false;
    area.current.scrollBy(0, area.current.clientHeight * 0.9);
    notices.say({ text: 'Read all of it first. Enter shows the rest, and then answers.' });
    return true;
  }

  async function send(now: boolean): Promise<unknown> {
    if (reply.type === 'empty') return notices.say({ text: 'Say what the agent is to do with it.' });
    if (uploads.obstacle && reply.type !== 'shell') return notices.say({ text: uploads.obstacle });
    if (!now && reply.type === 'answer' && reply.choice !== 'deny' && showUnread()) return;
    resume();
    return reply.type === 'message' ? uploads.spend(() => box.send(now)) : box.send(now);
  }

  return (
    <div className="reply-panel drop-zone">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <section className="reply-scroll" ref={area} tabIndex={0} aria-label="What it has said">
        <div className="reply-content">
          {children}
          {shellRun && <ShellOutput sessionId={id} run={shellRun} />}
          {prompt && <Question key={prompt.id} dialog={prompt} box={box} />}
        </div>
      </section>
      <div className="reply-foot">
        <Receipts
          messages={box.messages.filter(({ status }) => !hidesDone || status === 'queued' || status === 'unconfirmed')}
          box={box}
        />
        <MessageBox
          label="Reply"
          placeholder={placeholderFor(session)}
          text={box.text}
          setText={box.setText}
          complete={box.complete}
          uploads={uploads}
          suggestion={suggestion}
          isMain
          onSubmit={send}
        >
          {!box.text && suggestion && (
            <Button
              className="button quiet chip"
              onPress={() => box.setText(suggestion)}
              excludeFromTabOrder
              preventFocusOnPress
            >
              <Keys keys="Tab" />
              <span className="truncated">{prompt?.options[Number(suggestion) - 1] ?? suggestion}</span>
            </Button>
          )}
          <span className="message-hint truncated">
            {box.isAnswering ? 'Answering…' : box.effect && `Enter ${box.effect}`}
          </span>
          {agent && reply.type === 'message' && (state === 'working' || prompt) && (
            <Button
              className="button quiet chip"
              aria-label="Interrupt and send"
              onPress={() => send(true)}
              preventFocusOnPress
            >
              <Zap />
              Interrupt
            </Button>
          )}
          <AttachButton uploads={uploads} />
          <Button
            className="button primary send"
            aria-label="Send"
            isDisabled={reply.type === 'empty' || reply.type === 'stale'}
            onPress={() => send(false)}
            preventFocusOnPress
          >
            <ArrowUp />
          </Button>
        </MessageBox>
      </div>
    </div>
  );
}
