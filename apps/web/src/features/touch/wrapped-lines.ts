// Turns a terminal's rows into lines that a narrower screen can wrap.

import type { Span } from '@roam/protocol/history';
import { dequal } from 'dequal/lite';

export interface TextRow {
  spans: Span[];
  wrapped: boolean;
}

export interface WrappedLine {
  spans: Span[];
  /**
   * True for a horizontal rule that no words follow. Such a line is cut off at the screen's edge instead of wrapped.
   */
  isRule: boolean;
  hasCursor: boolean;
}

const RULE = /([─━═╌┄▀▄]{3})[─━═╌┄▀▄]{27,}/g;

/** A rule counts only if it starts before this column, so that the text in front of it is visible on any screen. */
const RULE_START = 30;

/** Matches trailing padding, including the right border of a box. */
const PADDING = / {2,}[│┃║]? *$/;

const hasSameStyle = (a: Span, b: Span) =>
  a.foreground === b.foreground && a.background === b.background && a.link === b.link && dequal(a.styles, b.styles);

/**
 * Appends spans, and merges neighbours of the same style, so that a URL that was split across rows becomes one link.
 */
function append(spans: Span[], more: Span[]): void {
  for (const span of more) {
    const last = spans.at(-1);
    if (last && hasSameStyle(last, span)) last.text += span.text;
    else spans.push({ ...span });
  }
}

function dropEnd(spans: Span[], length: number): void {
  for (let left = length, last = spans.at(-1); left > 0 && last; last = spans.at(-1)) {
    const remainder = last.text.slice(0, -left);
    left -= last.text.length;
    if (remainder) last.text = remainder;
    else spans.pop();
  }
}

/** Returns the spans with the character at `index` shown in inverse, like a block cursor. */
export function withCursorAt(spans: Span[], index: number): Span[] {
  let start = 0;
  return spans.flatMap((span) => {
    const at = index - start;
    start += span.text.length;
    const [under] = at < 0 ? '' : span.text.slice(at);
    if (!under) return span;
    const cursor: Span = { ...span, text: under, styles: [...(span.styles ?? []), 'inverse'] };
    const parts = [
      { ...span, text: span.text.slice(0, at) },
      cursor,
      { ...span, text: span.text.slice(at + under.length) },
    ];
    return parts.filter(({ text }) => text);
  });
}

/**
 * Joins wrapped rows into lines, and drops blank lines at the end. `cursor` is the index of the cursor's row, or -1 if
 * the cursor is hidden.
 */
export function wrappedLines(rows: TextRow[], cursor: number): WrappedLine[] {
  const lines: WrappedLine[] = [];
  for (const [index, { spans, wrapped }] of rows.entries()) {
    if (!wrapped || index === 0) lines.push({ spans: [], isRule: false, hasCursor: false });
    const line = lines.at(-1) as WrappedLine;
    append(line.spans, spans);
    line.hasCursor ||= index === cursor;
  }
  for (const line of lines) {
    const text = line.spans.map((span) => span.text).join('');
    const ruleAt = text.search(RULE);
    line.isRule = ruleAt >= 0 && ruleAt < RULE_START && !/[\p{L}\p{N}]/u.test(text.slice(ruleAt));
    // Search only the end of the line, because a line can be very long.
    dropEnd(line.spans, PADDING.exec(text.slice(-1000))?.[0].length ?? 0);
    if (ruleAt >= 0 && !line.isRule) for (const span of line.spans) span.text = span.text.replace(RULE, '$1');
  }
  return lines.slice(0, lines.findLastIndex(({ spans, hasCursor }) => hasCursor || spans.length > 0) + 1);
}
