// biome-ignore-all lint/suspicious/noArrayIndexKey: the spans of a row have no identity other than their position

import type { HistoryRow, Span } from '@roam/protocol/history';
import type { Palette } from '@roam/protocol/terminal';
import { memo } from 'react';
import { isWebPage } from '../../ui/links.ts';
import { spanStyle } from './span-style.ts';

const URL_IN_TEXT = /(https?:\/\/[^\s<>"']*[^\s<>"'.,:;!?)\]])/;
const DIVIDER_LABELS = { chapter: 'Cleared', run: 'Respawned' };

interface RowProps {
  number: number;
  row: HistoryRow | undefined;
  palette: Palette;
  /** The row's line wraps onto the next row. */
  continues: boolean;
  isCurrent: boolean;
  /** A label for the divider above the row. It replaces the row's own label, such as "Cleared". */
  label: string | undefined;
}

/**
 * One row of history. Rows are inline elements with a break only at the end of a line, so that a wrapped line is copied
 * as one line.
 */
export const Row = memo(({ number, row, palette, continues, isCurrent, label }: RowProps) => (
  <>
    <span
      className={isCurrent ? 'history-row current' : 'history-row'}
      data-row={number}
      data-mark={label}
      data-opens={row?.opens && DIVIDER_LABELS[row.opens]}
    >
      {row && <Spans spans={row.spans} palette={palette} isCutOff={continues} />}
    </span>
    {!continues && <br />}
  </>
));

export function Spans({ spans, palette, isCutOff }: { spans: Span[]; palette: Palette; isCutOff?: boolean }) {
  return spans.map((span, index) => (
    <span key={index} className={span.styles?.includes('wide') ? 'wide' : undefined} style={spanStyle(span, palette)}>
      {withLinks(span, isCutOff === true && index === spans.length - 1)}
    </span>
  ));
}

/**
 * Turns URLs into links. A URL that wraps onto the next row stays text, because half a URL would lead somewhere else.
 */
function withLinks({ text, link }: Span, isCutOff: boolean) {
  if (link) return isWebPage(link) ? anchor(link, text) : text;
  const pieces = text.split(URL_IN_TEXT);
  const isCompleteUrl = (index: number) => !isCutOff || /\s/.test(pieces.slice(index).join(''));
  return pieces.map((piece, index) => (index % 2 === 1 && isCompleteUrl(index) ? anchor(piece, piece, index) : piece));
}

function anchor(url: string, text: string, key?: number) {
  return (
    <a key={key} href={url} title={url} target="_blank" rel="noopener noreferrer" draggable={false} tabIndex={-1}>
      {text}
    </a>
  );
}
