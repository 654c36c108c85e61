import { fileOfComment } from '@roam/dashboard/review-comments';
import type { useChanges } from '@roam/dashboard/use-changes';
import type { Scope } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { leftOutText } from '@roam/protocol/turn-text';
import { pluralize } from '@roam/protocol/work-text';
import { type ReactNode, useState } from 'react';
import { Button } from 'react-aria-components';
import type { Comment } from '../../api/review-comments.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { SessionLoading } from '../machines/session-loading.tsx';
import { CommentBox } from './comments.tsx';
import { FileCard } from './file-card.tsx';

const FILES_PER_PAGE = 100;

interface FileListProps {
  session: Session;
  scope: Scope;
  changes: ReturnType<typeof useChanges>;
  /** Without this, the lines take no comments. */
  comments?: Comment[];
  /** Shown if no file has changed. */
  children: ReactNode;
}

/** The cards of the changed files. They load their patches as they come near the visible part of `.changes-files`. */
export function FileList({ session, scope, changes: { data, error, version }, comments, children }: FileListProps) {
  const [limit, setLimit] = useState(FILES_PER_PAGE);
  const listed = data?.files ?? [];
  const fileOf = new Map(comments?.map((comment) => [comment, fileOfComment(comment, listed)]));
  const commentedFiles = new Set(fileOf.values());
  const files = listed.filter((file, index) => index < limit || commentedFiles.has(file));
  const unlisted = (data?.counts.files ?? 0) - files.length;
  // A comment that is not in one part of the work may well be in another, so it is called outdated only in the whole.
  const isWhole = Object.values(scope).every((value) => value === undefined);

  return (
    <>
      <ErrorMessage error={error} />
      {!data && !error && <SessionLoading session={session} part="changes" />}
      {data?.leftOut && data.leftOut.length > 0 && <p className="muted">{leftOutText(data.leftOut)}</p>}
      {data &&
        isWhole &&
        comments
          ?.filter((comment) => !fileOf.get(comment))
          .map((comment) => <CommentBox key={comment.id} comment={{ ...comment, isOutdated: true }} />)}
      {files.map((file) => (
        <FileCard
          key={file.path}
          {...{ session, scope, file, version }}
          comments={comments?.filter((comment) => fileOf.get(comment) === file)}
          showsOutdated={isWhole}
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
      {data?.counts.files === 0 && children}
    </>
  );
}
