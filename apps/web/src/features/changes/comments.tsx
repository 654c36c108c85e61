import { commentLocation, formatComments, type Placed, placeInLatestDiff } from '@roam/dashboard/review-comments';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { MessageSquare, Trash2, Zap } from 'lucide-react';
import { useLayoutEffect, useRef } from 'react';
import { Button } from 'react-aria-components';
import { backend } from '../../api/backend.ts';
import { type Comment, removeComments, setCommentText } from '../../api/review-comments.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { isPhone } from '../../ui/phone.ts';
import { notices } from '../../ui/toasts.tsx';
import { useAction } from '../../ui/use-action.ts';
import { inWebTerms } from '../../ui/wording.ts';
import { UnsentList } from '../compose/unsent-list.tsx';

/** The comment that is being written. Its box is made anew when its line moves, and must then get the focus back. */
let focusedId: string | undefined;

/** The editor for one comment. `isOnLine` says that the box is shown right under the comment's line. */
export function CommentBox({ comment, isOnLine }: { comment: Comment & { isOutdated?: boolean }; isOnLine?: boolean }) {
  const { id, path, line, quote, text, isOutdated } = comment;
  const input = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    const box = input.current;
    if (!box || (box.value !== '' && focusedId !== id)) return;
    box.focus();
    box.setSelectionRange(box.value.length, box.value.length);
  }, [id]);
  // The box grows with its text, and the bar below the diff grows at the first letter.
  useLayoutEffect(() => {
    if (focusedId === id) input.current?.scrollIntoView({ block: 'nearest' });
  }, [id, text]);
  return (
    <div className="line-comment">
      {!isOnLine && (
        <small className="muted truncated">
          {isOutdated && <span className="tag">outdated</span>} {path}:{line} was <code>{quote}</code>
        </small>
      )}
      <textarea
        ref={input}
        className="input"
        aria-label={`Comment on ${commentLocation(comment)}`}
        placeholder="What should change here?"
        rows={Math.min(Math.max(text.split('\n').length, 2), 12)}
        value={text}
        onChange={({ target }) => setCommentText(comment, target.value)}
        onFocus={() => {
          focusedId = id;
        }}
        onBlur={() => {
          focusedId = undefined;
          if (text === '' && document.hasFocus()) removeComments([comment]);
        }}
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

const howToComment = () =>
  isPhone()
    ? "Tap a line's number to comment."
    : "Click a line's number to comment. All comments go to the agent as one message.";

interface CommentsBarProps {
  session: Session;
  comments: Comment[];
  hasFiles: boolean;
  /** Gives a comment its place in the diff that is shown, for when the latest diff cannot be loaded. */
  placeAsShown(comment: Comment): Placed;
}

export function CommentsBar({ session, comments, hasFiles, placeAsShown }: CommentsBarProps) {
  const written = comments.filter(({ text }) => text.trim());
  const send = useAction(async (now: boolean) => {
    const { id } = session;
    const latest = await placeInLatestDiff(backend.api, id, written);
    const text = formatComments(latest ?? written.map(placeAsShown));
    const label = pluralize(written.length, 'comment');
    const sending = backend.unsent.send({
      box: id,
      label,
      intent: { action: 'messages', id, body: { text, now } },
      draft: { text: '', comments: written },
    });
    removeComments(comments);
    const { held } = await sending;
    const outcome = held ? `Queued ${label} for` : `Sent ${label} to`;
    notices.show({ text: `${outcome} “${session.name}” as one message. ${inWebTerms(held?.text ?? '')}`.trim() });
  });
  if (!hasFiles && comments.length === 0 && !send.isPending) return null;
  const isBusy = session.state === 'working' || session.prompt !== null;
  return (
    <div className="bottom-bar comments-bar">
      <ErrorMessage error={send.error} />
      <UnsentList isListed={(row) => row.box === session.id} />
      <div className="banner">
        <MessageSquare />
        <p className={written.length > 0 ? undefined : 'muted'}>
          {written.length > 0 ? `${pluralize(written.length, 'comment')} not sent yet` : howToComment()}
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
