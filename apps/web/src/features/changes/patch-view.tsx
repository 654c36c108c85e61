import { type Change, type FilePatch, type Hunk as HunkData, lineNumberOf } from '@roam/dashboard/patch';
import { findCommentLine, newComment } from '@roam/dashboard/review-comments';
import { Fragment, type ReactNode, useCallback, useMemo } from 'react';
import { Decoration, Diff, type DiffProps, type GutterOptions, getChangeKey, Hunk } from 'react-diff-view';
import { addComment, type Comment } from '../../api/review-comments.ts';
import { CommentBox } from './comments.tsx';
import { highlightDiff } from './highlight.ts';

interface PatchViewProps {
  path: string;
  patch: FilePatch;
  /**
   * The id of the session that comments go to. It is undefined if the session has no agent, which turns comments off.
   */
  session: string | undefined;
  comments: Comment[];
  showsOutdated: boolean;
}

export function PatchView({ path, patch, session, comments, showsOutdated }: PatchViewProps) {
  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions) => {
      const isOld = change.type === 'delete';
      if (!session || (side === 'old') !== isOld) return renderDefault();
      return (
        <button
          type="button"
          aria-label={`Comment on ${isOld ? 'deleted ' : ''}line ${lineNumberOf(change)}`}
          onClick={() => addComment(session, newComment(path, patch, change))}
        >
          {lineNumberOf(change)}
        </button>
      );
    },
    [session, path, patch],
  );

  const lines = useCommentLines(comments, patch);
  const widgets: Record<string, ReactNode[]> = {};
  const outdated: ReactNode[] = [];
  for (const comment of comments) {
    const change = lines.get(comment.id);
    if (change) {
      const box = <CommentBox key={comment.id} comment={{ ...comment, path, line: lineNumberOf(change) }} isOnLine />;
      widgets[getChangeKey(change)] = [...(widgets[getChangeKey(change)] ?? []), box];
    } else outdated.push(<CommentBox key={comment.id} comment={{ ...comment, isOutdated: true }} />);
  }

  return (
    <>
      {showsOutdated && outdated}
      <Hunks path={path} hunks={patch.hunks} widgets={widgets} renderGutter={renderGutter} />
      {patch.innerFiles.map((file) => (
        <Fragment key={file.path}>
          <p className="file-note">
            <code>{file.path}</code>
          </p>
          <Hunks {...file} />
        </Fragment>
      ))}
    </>
  );
}

/** Finds the line of each comment, by the comment's id. Typing in a comment does not repeat the search. */
function useCommentLines(comments: Comment[], patch: FilePatch): Map<string, Change | undefined> {
  const ids = comments.map(({ id }) => id).join();
  return useMemo(() => new Map(comments.map((comment) => [comment.id, findCommentLine(comment, patch)])), [ids, patch]);
}

type HunksProps = { path: string; hunks: HunkData[] } & Pick<DiffProps, 'widgets' | 'renderGutter'>;

function Hunks({ path, hunks, ...diff }: HunksProps) {
  const tokens = useMemo(() => highlightDiff(path, hunks), [path, hunks]);
  if (hunks.length === 0) return null;
  return (
    <Diff viewType="unified" diffType="modify" hunks={hunks} tokens={tokens} {...diff}>
      {() =>
        hunks.map((hunk) => (
          <Fragment key={hunk.content}>
            <Decoration>{hunk.content}</Decoration>
            <Hunk hunk={hunk} />
          </Fragment>
        ))
      }
    </Diff>
  );
}
