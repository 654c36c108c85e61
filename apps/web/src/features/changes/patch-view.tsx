import { Fragment, type ReactNode, useCallback, useMemo } from 'react';
import { type ChangeData, Decoration, Diff, type GutterOptions, getChangeKey, Hunk, parseDiff } from 'react-diff-view';
import { addComment, type Comment } from '../../api/review-comments.ts';
import { Lines } from '../../ui/lines.tsx';
import { CommentBox } from './comments.tsx';
import { highlightDiff } from './highlight.ts';

const MAX_QUOTE_LENGTH = 200;

const lineLocation = (change: ChangeData) => ({
  line: change.type === 'normal' ? change.newLineNumber : change.lineNumber,
  isOld: change.type === 'delete',
  quote: change.content.slice(0, MAX_QUOTE_LENGTH),
});

/** Finds a comment's line: the nearest line with the same text, since the agent may have added lines above it. */
function findCommentLine({ line, isOld, quote }: Comment, changes: ChangeData[]): ChangeData | undefined {
  const distance = (change: ChangeData) => Math.abs(lineLocation(change).line - line);
  return changes
    .filter((change) => lineLocation(change).quote === quote && lineLocation(change).isOld === isOld)
    .sort((a, b) => distance(a) - distance(b))[0];
}

interface PatchViewProps {
  path: string;
  patch: string;
  /**
   * The id of the session that comments go to. It is undefined if the session has no agent, which turns comments off.
   */
  session: string | undefined;
  comments: Comment[];
}

export function PatchView({ path, patch, session, comments }: PatchViewProps) {
  const files = useMemo(() => parseDiff(patch).filter(({ hunks }) => hunks.length > 0), [patch]);
  // A submodule, or a file that became a symlink, has several patches with clashing line numbers. Show those as text.
  const file = files.length === 1 && !patch.startsWith('Submodule') ? files[0] : undefined;
  const tokens = useMemo(() => file && highlightDiff(path, file.hunks), [path, file]);
  const renderGutter = useCallback(
    ({ change, side, renderDefault }: GutterOptions) => {
      const location = lineLocation(change);
      if (!session || (side === 'old') !== location.isOld) return renderDefault();
      return (
        <button
          type="button"
          aria-label={`Comment on ${location.isOld ? 'deleted ' : ''}line ${location.line}`}
          onClick={() => addComment({ session, path, ...location })}
        >
          {location.line}
        </button>
      );
    },
    [session, path],
  );

  const widgets: Record<string, ReactNode[]> = {};
  const unplacedComments: ReactNode[] = [];
  for (const comment of comments) {
    const change = findCommentLine(comment, file?.hunks.flatMap(({ changes }) => changes) ?? []);
    const box = <CommentBox key={comment.id} comment={comment} line={change && lineLocation(change).line} />;
    if (change) widgets[getChangeKey(change)] = [...(widgets[getChangeKey(change)] ?? []), box];
    else unplacedComments.push(box);
  }

  return (
    <>
      {unplacedComments}
      {file ? (
        <Diff
          viewType="unified"
          diffType={file.type}
          hunks={file.hunks}
          tokens={tokens}
          widgets={widgets}
          renderGutter={renderGutter}
        >
          {(hunks) =>
            hunks.map((hunk) => (
              <Fragment key={hunk.content}>
                <Decoration>{hunk.content}</Decoration>
                <Hunk hunk={hunk} />
              </Fragment>
            ))
          }
        </Diff>
      ) : (
        <Lines lines={[patch.trimEnd() || 'This file has changed again. Refresh to see the changes.']} />
      )}
    </>
  );
}
