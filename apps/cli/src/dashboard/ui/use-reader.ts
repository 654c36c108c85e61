import { useMemo, useState } from 'react';
import { commandOf, type Key } from '../../terminal/keys.ts';
import { useSize } from './context.ts';
import type { Line } from './lines.tsx';
import { findMatches, isBefore, type Paragraph, ParagraphLayout, type Position } from './paragraphs.ts';
import { useMeasuredHeight } from './use-measured-height.ts';

/** A position that stays with its paragraph when the text changes. The index is used only as a last resort. */
type Anchor = Position & Partial<Pick<Paragraph, 'key' | 'parent'>>;

interface Scroll {
  /** Without a top, the view follows the end of the text. */
  top?: Anchor;
  /** The row that must be in view: the cursor, or a match. */
  focus?: Anchor;
  /** Whether the focus came from far away, and so is shown with some of the text above it. */
  hasJumped?: boolean;
}

interface ReaderOptions {
  /** The text to find. */
  search?: string;
  /** The key of the paragraph to start at. */
  start?: string;
  /** Starts at the end unless `start` is given, and stays there as the text grows. */
  followsEnd?: boolean;
  /** The arrow keys move a cursor, which selects a paragraph. */
  hasCursor?: boolean;
}

const START: Position = { index: 0, row: 0 };

export type Reader = ReturnType<typeof useReader>;

/** Scrolls and searches long text with the keys of `less`. The text fills the box that is given `reader.box`. */
export function useReader(paragraphs: Paragraph[], { search = '', start, followsEnd, hasCursor }: ReaderOptions = {}) {
  const width = useSize().cols - 2;
  const [box, measured] = useMeasuredHeight();
  const height = Math.max(measured, 1);
  const layout = useMemo(
    () => new ParagraphLayout(paragraphs, width - (hasCursor ? 1 : 0)),
    [paragraphs, width, hasCursor],
  );
  const matches = useMemo(() => findMatches(paragraphs, search), [paragraphs, search]);
  const [moved, setScroll] = useState<Scroll>();
  const scroll =
    moved ?? (followsEnd && !start ? {} : { top: START, focus: { ...START, key: start }, hasJumped: true });
  const [found, setFound] = useState<{ search: string; key?: string; nth: number }>();

  function anchor(position: Position): Anchor {
    const { key, parent } = paragraphs[position.index] ?? {};
    return { ...position, key, parent };
  }

  function resolve({ key, parent, index, row }: Anchor): Position {
    const indexOf = (wanted?: string) => paragraphs.findIndex((other) => other.key === wanted);
    const keyed = paragraphs[index]?.key === key ? [index] : [key, parent].map(indexOf);
    const nearest = keyed.find((candidate) => candidate >= 0) ?? Math.min(index, layout.end.index);
    return { index: nearest, row: Math.min(row, layout.rows(nearest).length - 1) };
  }

  const lastTop = layout.step(layout.end, 1 - height);
  const clamp = (position: Position) => (isBefore(position, lastTop) ? position : lastTop);
  const wanted = scroll.top ? resolve(scroll.top) : lastTop;
  const focus = scroll.focus ? resolve(scroll.focus) : wanted;
  let top = clamp(wanted);
  const isAbove = isBefore(focus, top);
  if (isAbove || isBefore(layout.step(top, height - 1), focus)) {
    const rowsAbove = isAbove ? 0 : height - 1;
    top = clamp(layout.step(focus, -(scroll.hasJumped ? Math.floor(height / 3) : rowsAbove)));
  }

  const current = matches.findIndex(({ index, nth }) => paragraphs[index]?.key === found?.key && nth === found?.nth);
  const firstFromFocus = () => matches.findIndex(({ index }) => index >= focus.index);

  function goToMatch(number: number): void {
    const match = matches.at(number % matches.length);
    if (!match) return;
    setFound({ search, key: paragraphs[match.index]?.key, nth: match.nth });
    setScroll({ top: anchor(top), focus: anchor(layout.locate(match, search)), hasJumped: true });
  }

  function stepMatch(direction: 1 | -1): void {
    const next = Math.max(firstFromFocus(), 0);
    if (matches[current]?.index === focus.index) goToMatch(current + direction);
    else goToMatch(direction > 0 ? next : next - 1);
  }

  // A new search shows the next match, or else the last one, since a conversation is read from its end.
  if (matches.length > 0 && found?.search !== search && measured > 0) goToMatch(firstFromFocus());
  if (found && !search) setFound(undefined);

  function move(rows: number, movesPage = true): void {
    const next = movesPage || !hasCursor ? clamp(layout.step(top, rows)) : top;
    if (hasCursor) setScroll({ top: anchor(next), focus: anchor(layout.step(focus, rows)) });
    else setScroll(followsEnd && !isBefore(next, lastTop) ? {} : { top: anchor(next) });
  }

  const moves: [string[], () => void][] = [
    [['up', 'k'], () => move(-1, false)],
    [['down', 'j'], () => move(1, false)],
    [['pageup', 'b'], () => move(-height)],
    [['pagedown', ' '], () => move(height)],
    [['home', 'g'], () => setScroll({ top: START })],
    [['end', 'G'], () => setScroll(followsEnd ? {} : { top: anchor(layout.end) })],
    [['n'], () => stepMatch(1)],
    [['N'], () => stepMatch(-1)],
  ];

  const shown = layout.lines(top, height, search, matches[current]);
  const lastShown = shown.at(-1)?.position.index ?? 0;
  return {
    box,
    lines: shown.map(({ position, ...line }): Line => {
      const isCursor = position.index === focus.index && position.row === focus.row;
      return hasCursor ? { ...line, text: (isCursor ? '❯' : ' ') + line.text } : line;
    }),
    /** The index of the paragraph under the cursor, or else of the current match or the first one in view. */
    index: focus.index,
    isNearStart: measured > 0 && top.index < height,
    isNearEnd: measured > 0 && lastShown >= paragraphs.length - height,
    position: isBefore(START, lastTop) && `↑↓ ${top.index + 1}–${lastShown + 1} of ${paragraphs.length}`,
    matchText: matches.length > 0 ? `Match ${Math.max(current, 0) + 1} of ${matches.length}` : 'No match',
    stepMatch,
    /** Puts the cursor on the paragraph with this key, at the top of the view unless `showsAbove` is set. */
    goTo: (key: string, showsAbove = false) =>
      setScroll({ top: showsAbove ? START : { ...START, key }, focus: { ...START, key } }),
    /** Returns whether it used the key. */
    handle(key: Key): boolean {
      const [, action] = moves.find(([names]) => names.includes(commandOf(key))) ?? [];
      action?.();
      return action !== undefined;
    },
  };
}
