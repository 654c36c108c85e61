import { commentLocation, formatComments } from '@roam/dashboard/review-comments';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { MessageSquare, Trash2, Zap } from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { type Comment, changeComment, removeComments } from '../../api/review-comments.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { notices } from '../../ui/toasts.tsx';
import { useAction } from '../../ui/use-action.ts';
import { UnsentList } from '../compose/unsent-list.tsx';

/**
 * The editor for one comment. `line` is the current number of the commented line, or undefined if the diff no longer
 * shows that line.
 */
export function CommentBox({ comment, line }: { comment: Comment; line?: number }) {
  const isLineGone = line === undefined;
  const updateLine = useEffectEvent(() => {
    if (line !== comment.line) changeComment(comment, { line });
  });
  useEffect(() => {
    if (line !== undefined) updateLine();
  }, [line]);
  return (
    <div className="line-comment">
      {isLineGone && (
        <small className="muted truncated">
          {commentLocation(comment)} was <code>{comment.quote}</code>
        </small>
      )}
      <textarea
        className="input"
        aria-label={`Comment on ${commentLocation(comment)}`}
        placeholder="What should change here?"
        rows={Math.min(Math.max(comment.text.split('\n').length, 2), 12)}
        value={comment.text}
        // biome-ignore lint/a11y/noAutofocus: the user has just clicked to add this comment
        autoFocus={comment.text === ''}
        onChange={({ target }) => changeComment(comment, { text: target.value })}
        onBlur={() => comment.text === '' && document.hasFocus() && removeComments([comment])}
        onKeyDown={(event) => event.key === 'Escape' && event.currentTarget.blur()}
      />
      <Button
        className="button quiet"
        aria-label="Delete the comment"
        onPress={() => removeComments([comment])}
        preventFocusOnPress
      >
        <Trash2 />
      </Button>
    </div>
  );
}

interface CommentsBarProps {
  session: Session;
  comments: Comment[];
  hasFiles: boolean;
}

export function CommentsBar({ session, comments, hasFiles }: CommentsBarProps) {
  const written = comments.filter(({ text }) => text.trim());
  const send = useAction(async (now: boolean) => {
    const { id } = session;
    const text = formatComments(written);
    const label = pluralize(written.length, 'comment');
    const sending = backend.unsent.send({
      box: id,
      label,
      intent: { action: 'messages', id, body: { text, now } },
      draft: { text: '', comments: written },
    });
    removeComments(comments);
    await sending;
    notices.show({ text: `Sent ${label} to “${session.name}” as one message.` });
  });
  if (!hasFiles && comments.length === 0 && !send.isPending) return null;
  const isBusy = session.state === 'working' || session.prompt !== null;
  return (
    <div className="bottom-bar">
      <ErrorMessage error={send.error} />
      <UnsentList isListed={(row) => row.box === session.id} />
      <div className="banner">
        <MessageSquare />
        <p className={written.length > 0 ? undefined : 'muted'}>
          {written.length > 0
            ? `${pluralize(written.length, 'comment')} not sent yet`
            : "Click a line's number to comment. All comments go to the agent as one message."}
        </p>
        {written.length > 0 && isBusy && (
          <Button className="button" onPress={() => send.run(true)} isPending={send.isPending}>
            <Zap />
            Interrupt and send
          </Button>
        )}
        <Button
          className="button primary"
          onPress={() => send.run(false)}
          isPending={send.isPending}
          isDisabled={written.length === 0}
        >
          Send to the agent
        </Button>
      </div>
    </div>
  );
}
