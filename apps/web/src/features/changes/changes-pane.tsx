import 'react-diff-view/style/index.css';
import './changes.css';
import type { FilePatch } from '@roam/dashboard/patch';
import { fileOfComment, placeComment } from '@roam/dashboard/review-comments';
import { useChanges } from '@roam/dashboard/use-changes';
import type { Session } from '@roam/protocol/schemas';
import { pluralize } from '@roam/protocol/work-text';
import { useQueryClient } from '@tanstack/react-query';
import { GitBranch, GitCompareArrows, RefreshCw } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { type Comment, useComments } from '../../api/review-comments.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { openPanel } from '../commands/panels.ts';
import { LineCounts, PullRequestLink } from '../sessions/indicators.tsx';
import { CommentBox, CommentsBar } from './comments.tsx';
import { FileCard, patchQueryKey } from './file-card.tsx';
import { LandingButtons } from './landing-buttons.tsx';

const FILES_PER_PAGE = 100;

export default function ChangesPane({ session }: { session: Session }) {
  const { id, agent, worktree, merged, pullRequests } = session;
  const { data, error, dataUpdatedAt, refetch } = useChanges(session);
  const comments = useComments(id);
  const [limit, setLimit] = useState(FILES_PER_PAGE);
  // `dataUpdatedAt` is 0 while a new list loads. Keep the last version, so that the old patches stay until then.
  const [version, setVersion] = useState(0);
  if (dataUpdatedAt > version) setVersion(dataUpdatedAt);
  const queryClient = useQueryClient();
  const listed = data?.files ?? [];
  const fileOf = new Map(comments.map((comment) => [comment, fileOfComment(comment, listed)]));
  const commentedFiles = new Set(fileOf.values());
  const files = listed.filter((file, index) => index < limit || commentedFiles.has(file));
  const unlisted = (data?.counts.files ?? 0) - files.length;

  function placeAsShown(comment: Comment) {
    const { path } = fileOf.get(comment) ?? comment;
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
      <div className="changes-files">
        <ErrorMessage error={error} />
        {!data && !error && <Loading what="the changes" />}
        {data &&
          comments
            .filter((comment) => !fileOf.get(comment))
            .map((comment) => <CommentBox key={comment.id} comment={{ ...comment, isOutdated: true }} />)}
        {files.map((file) => (
          <FileCard
            key={file.path}
            session={session}
            file={file}
            version={version}
            comments={comments.filter((comment) => fileOf.get(comment) === file)}
          />
        ))}
        {data && unlisted > 0 && (
          <Button
            className="button"
            onPress={() => setLimit(limit + FILES_PER_PAGE)}
            isDisabled={limit >= data.files.length}
          >
            {pluralize(unlisted, 'more file')}
            {limit >= data.files.length && ', too many to list here'}
          </Button>
        )}
        {data?.counts.files === 0 && (
          <Empty Icon={GitCompareArrows} title={merged ? 'All of it is merged' : 'No changes yet'}>
            {merged
              ? 'Remove the session to clear away its worktree, or give it another task.'
              : 'Changes show here after each turn. Refresh to see them during a turn.'}
          </Empty>
        )}
      </div>
      {agent && (
        <CommentsBar session={session} comments={comments} hasFiles={files.length > 0} placeAsShown={placeAsShown} />
      )}
    </>
  );
}
