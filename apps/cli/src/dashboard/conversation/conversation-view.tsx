import { isReadable, obstacleOf, unreadableText } from '@roam/dashboard/availability';
import { useBackend } from '@roam/dashboard/backend';
import { stateLabel, summaryText } from '@roam/dashboard/row-text';
import { useConversation, useMarkSeen } from '@roam/dashboard/use-session-data';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useEffect, useMemo, useState } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import { stateMark } from '../list/row-line.tsx';
import { useIsVisible, useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { type Line, toLines } from '../ui/lines.tsx';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines, PagerView } from '../ui/pager-view.tsx';
import { ChoiceFooter } from '../ui/prompt-footers.tsx';
import { ReaderFooter, useSearch } from '../ui/reader-footer.tsx';
import { useReader } from '../ui/use-reader.ts';
import { entryParagraphs } from './entry-paragraphs.ts';

interface ConversationViewProps extends ViewProps {
  session: Session;
  /** Opens at the entry with this position, and finds the text there. */
  at?: { entry: number; text: string };
}

function statusLine(session: Session, width: number): Line {
  const [mark, color] = stateMark(session);
  const detail = ['working', 'needs-input', 'failed'].includes(session.state) && summaryText(session, Date.now());
  return { text: clip(`${mark} ${[stateLabel(session), detail].filter(Boolean).join(': ')}`, width), color };
}

/** Shows an agent's prompts, replies and tool calls, and follows them as they come. */
export function ConversationView({ session, at, controls, notice, onClose }: ConversationViewProps) {
  const { api } = useBackend();
  const width = useSize().cols - 2;
  const [showsDetails, setShowsDetails] = useState(false);
  const [isInterrupting, setInterrupting] = useState(false);
  const isVisible = useIsVisible();
  const conversation = useConversation(session, isVisible, { around: at?.entry });
  const { entries, hasEarlier, hasLater, error, loadEarlier, loadLater } = conversation;
  const search = useSearch(at?.text);
  const paragraphs = useMemo(
    () => entryParagraphs(entries ?? [], showsDetails, search.text),
    [entries, showsDetails, search.text],
  );
  const start = at && (entries?.find(({ position }) => position >= at.entry) ?? entries?.at(-1))?.id;
  const reader = useReader(paragraphs, { search: search.text, start, followsEnd: true });
  useMarkSeen(session, isVisible);
  // The user's own search looks through the whole conversation.
  const needsAll = search.text !== '' && search.isOwn;
  const needsEarlier = hasEarlier && !error && (reader.isNearStart || needsAll);
  const needsLater = hasLater && !error && (reader.isNearEnd || needsAll);
  useEffect(() => {
    if (entries && needsEarlier) void loadEarlier();
    if (entries && needsLater) void loadLater();
  }, [entries, needsEarlier, needsLater, loadEarlier, loadLater]);

  function interrupt(): void {
    setInterrupting(false);
    controls.notices.attempt(api('POST /sessions/:id/interrupt', { params: { id: session.id } }));
  }

  const { agent, prompt } = session;
  const name = qualifiedName(session);
  const mayInterrupt = session.state === 'working' && !obstacleOf(session);
  const loadingText = isReadable(session) ? 'Loading…' : unreadableText(session, 'conversation');
  const title = `${name}  Conversation`;
  const emptyText = agent
    ? `${entries ? 'Nothing has been said yet. r sends the first prompt.' : loadingText}`
    : "Only agents have a conversation. Enter attaches to this program's terminal.";
  const actions = {
    enter: () => controls.attach(session),
    r: () => controls.peek(session),
    t: () => setShowsDetails(!showsDetails),
    i: () => setInterrupting(mayInterrupt),
    'alt+v': onClose,
    '?': () => controls.openView({ type: 'help', section: 'Conversation' }),
  };
  const hints = [
    session.archivedAt ? 'r unarchives' : `r ${prompt ? 'answers' : 'replies'}`,
    mayInterrupt && 'i interrupts',
    showsDetails ? 't folds tools' : 't opens tools',
  ];
  return (
    <>
      <FixedLines lines={[{ text: clip(title, width), bold: true }]} />
      <PagerView
        box={reader.box}
        lines={paragraphs.length > 0 ? reader.lines : toLines(error ? '' : emptyText, width)}
      />
      <FixedLines lines={[...noticeLines({ error }, width), statusLine(session, width)]} />
      {notice}
      {isInterrupting ? (
        <ChoiceFooter
          question={`Interrupt the turn of “${name}”?`}
          choices={{ y: ['interrupts it', interrupt] }}
          onClose={() => setInterrupting(false)}
        />
      ) : (
        <ReaderFooter {...{ reader, search, actions, hints, onClose }} />
      )}
    </>
  );
}
