import { isReadable, unreadableText } from '@roam/dashboard/availability';
import { comparableWith, EMPTY_TEXTS, useReviewScope } from '@roam/dashboard/use-review-scope';
import { useMarkSeen } from '@roam/dashboard/use-session-data';
import { MAX_LISTED_FILES } from '@roam/protocol/limits';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { leftOutText } from '@roam/protocol/turn-text';
import type { Counts } from '@roam/protocol/work';
import { countsText, pluralize, workText } from '@roam/protocol/work-text';
import { useMemo, useState } from 'react';
import { clip, clipStart } from '../../terminal/fit-text.ts';
import type { Actions } from '../../terminal/keys.ts';
import { useIsVisible, useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { type Line, toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines, PagerView } from '../ui/pager-view.tsx';
import { ReaderFooter, useSearch } from '../ui/reader-footer.tsx';
import { useReader } from '../ui/use-reader.ts';
import { commentsWithin, headingKey, listingKey, type ReviewRow, reviewRows } from './review-rows.ts';
import { scopeLines, TurnList } from './turn-list.tsx';
import { useComments } from './use-comments.tsx';
import { useLanding } from './use-landing.tsx';
import { type ReviewFile, usePatches } from './use-patches.ts';
import { useTurnActions } from './use-turn-actions.tsx';

const NO_FILES: ReviewFile[] = [];

/** A comparison of checkpoints does not count the uncommitted files. */
function titleLines(session: Session, counts: Counts | undefined, isOfCheckpoints: boolean, width: number): Line[] {
  const { worktree, merged, pullRequests } = session;
  const uncommitted = isOfCheckpoints ? '' : `, ${counts?.uncommitted} uncommitted`;
  const facts = [
    worktree && `${worktree.branch ?? 'no branch'} → ${worktree.base}`,
    counts && `${countsText(counts)}, ${pluralize(counts.commits, 'commit')}${uncommitted}`,
    merged && workText(session),
  ];
  return [
    ...toLines(`${qualifiedName(session)}  ${facts.filter(Boolean).join(' · ')}`, width, { bold: true }),
    ...pullRequests.slice(-3).flatMap(({ url, detail }) => toLines(`${url}  ${detail}`, width)),
  ];
}

/** Says which file the cursor is in, since the file's own heading may have scrolled away. */
function placeText(row: ReviewRow | undefined, files: ReviewFile[], width: number): string {
  if (!row?.file) return '';
  const place = `File ${files.indexOf(row.file) + 1} of ${files.length}`;
  return row.isListing ? place : `${place}: ${clipStart(row.file.path, width - place.length - 2)}`;
}

/** Shows a session's changes, takes comments on their lines, and lands them. */
export function ReviewView({ session, controls, notice, onClose }: ViewProps & { session: Session }) {
  const { notices } = controls;
  const size = useSize();
  const width = size.cols - 2;
  const isVisible = useIsVisible();
  const scope = useReviewScope(session, isVisible);
  const { shown } = scope;
  const { counts, leftOut, files: loaded, error, ...patches } = usePatches(session, scope.query);
  const refetch = () => Promise.all([patches.refetch(), scope.turns.refetch()]);
  const others = comparableWith(session, controls.sessions);
  const other = others.find(({ id }) => id === scope.query.against);
  // The other session has been archived or removed.
  if (scope.query.against && !other) scope.show({ type: 'all' });
  const turnActions = useTurnActions(session, controls, refetch);
  const [isChoosing, setChoosing] = useState(false);
  const files = loaded ?? NO_FILES;
  const landing = useLanding(session, notices);
  const comments = useComments(session, files, notices);
  const unlisted = loaded?.length === MAX_LISTED_FILES ? (counts?.files ?? 0) - loaded.length : 0;
  const isWhole = shown.type === 'all';
  const rows = useMemo(
    () => (loaded ? reviewRows(loaded, unlisted, isWhole ? comments.all : commentsWithin(loaded, comments.all)) : []),
    [loaded, unlisted, isWhole, comments.all],
  );
  const search = useSearch();
  const reader = useReader(rows, { search: search.text, hasCursor: true });
  useMarkSeen(session, isVisible);

  const row = rows[reader.index];
  const takesComments = session.agent !== null && !session.archivedAt;

  function goToFile(direction: 1 | -1): void {
    const headings = rows.filter(
      (other, index) =>
        other.file && other.key === headingKey(other.file) && Math.sign(index - reader.index) === direction,
    );
    const heading = headings.at(direction > 0 ? 0 : -1);
    if (heading) reader.goTo(heading.key);
  }

  const actions: Actions = {
    ...(!session.archivedAt && landing.actions),
    'alt+z': () => controls.archive(session),
    enter: () =>
      row?.isListing && row.file ? reader.goTo(headingKey(row.file)) : row && takesComments && comments.write(row),
    tab: () =>
      row?.file && (row.isListing ? reader.goTo(headingKey(row.file)) : reader.goTo(listingKey(row.file), true)),
    ']': () => goToFile(1),
    '[': () => goToFile(-1),
    x: () => row?.comment && comments.remove([row.comment]),
    s: comments.askToSend,
    r: refetch,
    t: () => setChoosing(true),
    K: () => other && turnActions.keep(other),
    'ctrl+o': () => controls.openShell(session),
    'ctrl+d': onClose,
    '?': () => controls.openView({ type: 'help', section: 'Review' }),
  };
  const hints = [
    comments.all.length > 0 && `s sends ${pluralize(comments.all.length, 'comment')}`,
    row?.comment && 'Enter edits · x deletes',
    row?.change && takesComments && 'Enter comments',
    other && 'K keeps one',
    session.archivedAt ? 'Alt+Z unarchives' : session.merged && 'Alt+Z archives',
    ...landing.hints,
    scope.turns.list.length > 0 && 't turns',
    row?.file && (row.isListing ? 'Enter goes to it' : 'Tab files'),
    files.length > 1 && '] next file',
  ];
  const loadingText = isReadable(session) ? 'Loading…' : unreadableText(session, 'changes');
  const wholeText = session.merged ? 'All of it is merged' : 'No changes yet';
  const emptyText = loaded
    ? `${shown.type === 'all' ? wholeText : EMPTY_TEXTS[shown.type]}. Esc goes back.`
    : loadingText;
  if (isChoosing)
    return (
      <TurnList {...{ session, scope, others, notice }} actions={turnActions} onClose={() => setChoosing(false)} />
    );
  return (
    <>
      <FixedLines
        lines={[
          ...titleLines(session, counts, leftOut !== undefined, width).slice(0, Math.ceil(size.rows / 6)),
          ...scopeLines(session, scope, other, width),
          ...(leftOut?.length ? [{ text: clip(leftOutText(leftOut), width), dimColor: true }] : []),
          ...noticeLines({ error }, width),
          { text: clip(placeText(row, files, width), width), dimColor: true },
        ]}
      />
      <PagerView box={reader.box} lines={rows.length > 0 ? reader.lines : toLines(error ? '' : emptyText, width)} />
      {notice}
      {turnActions.footer ?? landing.footer ?? comments.footer ?? (
        <ReaderFooter {...{ reader, search, actions, hints, onClose }} />
      )}
    </>
  );
}
