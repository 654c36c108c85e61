import 'react-diff-view/style/index.css';
import './changes.css';
import './turns.css';
import { useStore } from '@nanostores/react';
import type { FilePatch } from '@roam/dashboard/patch';
import { fileOfComment, placeComment } from '@roam/dashboard/review-comments';
import { useChanges } from '@roam/dashboard/use-changes';
import { comparableWith, EMPTY_TEXTS, useReviewScope } from '@roam/dashboard/use-review-scope';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { useQueryClient } from '@tanstack/react-query';
import { GitBranch, GitCompareArrows, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { sessions } from '../../api/live-sessions.ts';
import { type Comment, useComments } from '../../api/review-comments.ts';
import { Empty } from '../../ui/empty.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { openPanel } from '../commands/panels.ts';
import { LineCounts, PullRequestLink } from '../sessions/indicators.tsx';
import { CommentsBar } from './comments.tsx';
import { SideBySide } from './comparison.tsx';
import { patchQueryKey } from './file-card.tsx';
import { FileList } from './file-list.tsx';
import { LandingButtons } from './landing-buttons.tsx';
import { ScopeBar } from './scope-bar.tsx';

export default function ChangesPane({ session }: { session: Session }) {
  const { id, agent, worktree, merged, pullRequests } = session;
  const scope = useReviewScope(session);
  const { shown, query } = scope;
  const changes = useChanges(session, query);
  const { data, error, version } = changes;
  const comments = useComments(id);
  const queryClient = useQueryClient();
  const others = comparableWith(session, useStore(sessions) ?? []);
  const other = others.find((candidate) => candidate.id === query.against);
  const [showsDifference, setShowsDifference] = useState(false);
  // The other session has been archived or removed.
  if (query.against && !other) scope.show({ type: 'all' });
  const refetch = () => Promise.all([changes.refetch(), scope.turns.refetch()]);

  function placeAsShown(comment: Comment) {
    const { path } = fileOfComment(comment, data?.files ?? []) ?? comment;
    const patch = queryClient.getQueryData<FilePatch>(patchQueryKey(id, path, version));
    return placeComment(comment, patch && { path, patch });
  }

  return (
    <>
      <div className="changes-heading">
        <GitBranch className="muted" />
        <code className="truncated">
          {worktree ? `${worktree.branch ?? 'no branch'} → ${worktree.base}` : 'Against the last commit'}
        </code>
        {data && (
          <>
            <span className="muted">
              {[
                pluralize(data.counts.files, 'file'),
                pluralize(data.counts.commits, 'commit'),
                data.counts.uncommitted > 0 && `${data.counts.uncommitted} uncommitted`,
              ]
                .filter(Boolean)
                .join(' · ')}
            </span>
            <LineCounts {...data.counts} />
          </>
        )}
        <PullRequestLink pullRequests={pullRequests} />
        {merged && <span className="tag">merged</span>}
        <span className="spacer" />
        <IconButton Icon={RefreshCw} label="Refresh" onPress={() => refetch()} />
        {(data || error) && <LandingButtons session={session} onLanded={refetch} />}
        {merged && (
          <Button className="button" onPress={() => openPanel.set({ name: 'remove', session })}>
            Remove the session
          </Button>
        )}
      </div>
      {(agent || scope.turns.list.length > 0) && (
        <ScopeBar session={session} scope={scope} others={others} onRewound={refetch}>
          {other && (
            <Button className="button" onPress={() => setShowsDifference(!showsDifference)}>
              {showsDifference ? 'Show side by side' : 'Show the difference'}
            </Button>
          )}
        </ScopeBar>
      )}
      <div className="changes-files" key={JSON.stringify(query)}>
        {other && !showsDifference ? (
          <SideBySide session={session} other={other} />
        ) : (
          <FileList session={session} scope={query} changes={changes} comments={comments}>
            {shown.type === 'all' ? (
              <Empty Icon={GitCompareArrows} title={merged ? 'All of it is merged' : 'No changes yet'}>
                {merged
                  ? 'Remove the session to clear away its worktree, or give it another task.'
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
      {agent && (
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
