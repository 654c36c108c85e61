import { useBackend } from '@roam/dashboard/backend';
import type { HistoryRow } from '@roam/protocol/history';
import { MAX_PAGE_ROWS } from '@roam/protocol/limits';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useQuery } from '@tanstack/react-query';
import { useMemo } from 'react';
import { clip } from '../../terminal/fit-text.ts';
import { useSize } from '../ui/context.ts';
import type { ViewProps } from '../ui/controls.ts';
import { noticeLines } from '../ui/notice-lines.ts';
import { FixedLines, PagerView } from '../ui/pager-view.tsx';
import type { Paragraph } from '../ui/paragraphs.ts';
import { ReaderFooter, useSearch } from '../ui/reader-footer.tsx';
import { useReader } from '../ui/use-reader.ts';

/** Joins the rows that the session's terminal wrapped. Each paragraph's key is the number of its first row. */
function joinRows(rows: HistoryRow[]): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  for (const { number, spans, wrapped } of rows) {
    const text = spans.map((span) => span.text).join('');
    const last = paragraphs.at(-1);
    if (wrapped && last) last.text += text;
    else paragraphs.push({ key: `${number}`, text });
  }
  return paragraphs;
}

interface HistoryViewProps extends ViewProps {
  session: Session;
  /** The row in which `text` was found. */
  row: number;
  text: string;
}

/** Shows a search result among the output around it. */
export function HistoryView({ session, row, text, controls, notice, onClose }: HistoryViewProps) {
  const { api } = useBackend();
  const width = useSize().cols - 2;
  const query = { from: Math.max(row - MAX_PAGE_ROWS / 2, 0), alternate: true };
  const { data, error } = useQuery({
    queryKey: ['rows', session.id, query],
    queryFn: () => api('GET /sessions/:id/rows', { params: { id: session.id }, query }),
    gcTime: 0,
  });
  const paragraphs = useMemo(() => joinRows(data?.rows ?? []), [data]);
  const search = useSearch(text);
  const start = paragraphs.findLast(({ key }) => Number(key) <= row)?.key;
  const reader = useReader(paragraphs, { search: search.text, start });

  const [first, last] = [data?.rows[0], data?.rows.at(-1)];
  const title = `${qualifiedName(session)}  ${first ? `Rows ${first.number}–${last?.number} of its history` : 'History'}`;
  const emptyText = data ? 'That output has been deleted.' : 'Loading…';
  const actions = {
    enter: () => controls.attach(session),
    r: () => controls.peek(session),
    '?': () => controls.openView({ type: 'help', section: 'Find' }),
  };
  return (
    <>
      <FixedLines lines={[{ text: clip(title, width), bold: true }]} />
      <PagerView
        box={reader.box}
        lines={first ? reader.lines : noticeLines(error ? { error } : { text: emptyText }, width)}
      />
      {notice}
      <ReaderFooter
        {...{ reader, search, actions, onClose }}
        hints={session.archivedAt ? ['Enter unarchives'] : ['Enter attaches', 'r peeks']}
      />
    </>
  );
}
