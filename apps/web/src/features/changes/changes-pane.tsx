import 'react-diff-view/style/index.css';
import './changes.css';
import './turns.css';
import { useStore } from '@nanostores/react';
import type { FilePatch } from '@roam/dashboard/patch';
import { fileOfComment, placeComment } from '@roam/dashboard/review-comments';
import { useChanges } from '@roam/dashboard/use-changes';
import { comparableWith, EMPTY_TEXTS, useReviewScope } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { promptLine } from '@roam/protocol/turn-text';
import { useQueryClient } from '@tanstack/react-query';
import { GitCompareArrows } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { sessions } from '../../api/live-sessions.ts';
import { type Comment, useComments } from '../../api/review-comments.ts';
import { dateText } from '../../ui/date-text.ts';
import { Empty } from '../../ui/empty.tsx';
import { ChangesHeading } from './changes-heading.tsx';
import { CommentsBar } from './comments.tsx';
import { SideBySide } from './comparison.tsx';
import { patchQueryKey } from './file-card.tsx';
import { FileList } from './file-list.tsx';

const PROMPT_LENGTH = 400;

export default function ChangesPane({ session }: { session: Session }) {
  const { id, agent, merged, archivedAt } = session;
  const scope = useReviewScope(session, !document.hidden);
  const { shown, query, turn, lastLook } = scope;
  const changes = useChanges(session, query);
  const { data, version } = changes;
  const comments = useComments(id);
  const queryClient = useQueryClient();
  const others = comparableWith(session, useStore(sessions) ?? []);
  const other = others.find((candidate) => candidate.id === query.against);
  const [showsDifference, setShowsDifference] = useState(false);
  // The other session has been archived or removed.
  if (query.against && !other) scope.show({ type: 'all' });

  function placeAsShown(comment: Comment) {
    const { path } = fileOfComment(comment, data?.files ?? []) ?? comment;
    const patch = queryClient.getQueryData<FilePatch>(patchQueryKey(id, path, version));
    return placeComment(comment, patch && { path, patch });
  }

  return (
    <>
      <ChangesHeading {...{ session, scope, changes, others }}>
        {other && (
          <div className="landing">
            <Button className="button" onPress={() => setShowsDifference(!showsDifference)}>
              {showsDifference ? 'Show side by side' : 'Show the difference'}
            </Button>
          </div>
        )}
      </ChangesHeading>
      <div className="changes-files" key={JSON.stringify(query)}>
        {turn && (
          <p className="scope-note">
            {turn.undone && <span className="tag">undone</span>}{' '}
            <span className="muted">{dateText(turn.startedAt)}</span> {promptLine(turn, PROMPT_LENGTH)}
          </p>
        )}
        {shown.type === 'new' && lastLook && (
          <p className="scope-note muted">You last looked on {dateText(lastLook.time)}.</p>
        )}
        {other && showsDifference && (
          <p className="scope-note muted">
            Lines with − are in “{other.name}”, and lines with + in “{session.name}”.
          </p>
        )}
        {other && !showsDifference ? (
          <SideBySide session={session} other={other} />
        ) : (
          <FileList session={session} scope={query} changes={changes} comments={archivedAt ? undefined : comments}>
            {shown.type === 'all' ? (
              <Empty Icon={GitCompareArrows} title={merged ? 'All of it is merged' : 'No changes yet'}>
                {merged
                  ? 'Archive the session to clear away its worktree, or give it another task.'
                  : 'Changes show here after each turn. Refresh to see them during a turn.'}
              </Empty>
            ) : (
              <Empty Icon={GitCompareArrows} title={EMPTY_TEXTS[shown.type]}>
                Choose “All changes” above to see the whole of the work.
              </Empty>
            )}
          </FileList>
        )}
      </div>
      {agent && !archivedAt && (
        <CommentsBar
          session={session}
          comments={comments}
          hasFiles={Boolean(data?.files.length) && (!other || showsDifference)}
          placeAsShown={placeAsShown}
        />
      )}
    </>
  );
}
