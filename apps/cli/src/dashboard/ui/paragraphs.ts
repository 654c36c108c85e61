// Lays out long text for scrolling. Only the paragraphs in view are wrapped, so a long diff costs no more than a short one.

import { searchPattern } from '@roam/protocol/search-pattern';
import { expandTabs, wrapText } from '../../terminal/fit-text.ts';
import type { Line, Style } from './lines.tsx';

/** One line of text, which may take several rows of the screen. */
export interface Paragraph {
  /** Identifies the paragraph while others are added and removed around it. */
  key: string;
  /** The key of the paragraph that takes this one's place in view if this one goes away. */
  parent?: string;
  text: string;
  style?: Style;
  /** Shown before the first row, and never searched. The other rows are indented by its length. */
  gutter?: string;
}

export interface Position {
  index: number;
  row: number;
}

/** The `nth` match in the paragraph at `index`, counting from 0. */
export interface TextMatch {
  index: number;
  nth: number;
}

export const isBefore = (a: Position, b: Position) => a.index < b.index || (a.index === b.index && a.row < b.row);

/** Returns a paragraph for each line of the text. */
export const toParagraphs = (key: string, text: string, look: Omit<Paragraph, 'key' | 'text'> = {}): Paragraph[] =>
  text.split(/\r?\n/).map((line, index) => ({ key: `${key} ${index}`, text: line, ...look }));

export function findMatches(paragraphs: Paragraph[], wanted: string): TextMatch[] {
  if (!wanted) return [];
  const pattern = searchPattern(wanted);
  return paragraphs.flatMap(
    ({ text }, index) =>
      expandTabs(text)
        .match(pattern)
        ?.map((_, nth) => ({ index, nth })) ?? [],
  );
}

/** Shows the matches in a paragraph's rows in reverse video, including those that go on in the next row. */
export function highlight(rows: string[], wanted: string, current?: number): string[] {
  const found = wanted ? [...rows.join('').matchAll(searchPattern(wanted))] : [];
  let start = 0;
  return rows.map((row) => {
    let [marked, done] = ['', 0];
    for (const [nth, { index, 0: text }] of found.entries()) {
      const [from, to] = [Math.max(index - start, 0), Math.min(index + text.length - start, row.length)];
      if (from >= to) continue;
      const part = row.slice(from, to);
      marked += `${row.slice(done, from)}\x1b[7m${nth === current ? `\x1b[4m${part}\x1b[24m` : part}\x1b[27m`;
      done = to;
    }
    start += row.length;
    return marked + row.slice(done);
  });
}

export class ParagraphLayout {
  private readonly paragraphs: Paragraph[];
  private readonly width: number;
  private readonly wrapped = new Map<number, string[]>();

  constructor(paragraphs: Paragraph[], width: number) {
    this.paragraphs = paragraphs;
    this.width = width;
  }

  get end(): Position {
    const index = Math.max(this.paragraphs.length - 1, 0);
    return { index, row: this.rows(index).length - 1 };
  }

  rows(index: number): string[] {
    const { text = '', gutter = '' } = this.paragraphs[index] ?? {};
    const rows = this.wrapped.get(index) ?? wrapText(text, this.width - gutter.length);
    this.wrapped.set(index, rows);
    return rows;
  }

  /** Moves by a number of rows, and stops at the first or the last row. */
  step(from: Position, count: number): Position {
    let { index } = from;
    let row = from.row + count;
    while (row < 0 && index > 0) row += this.rows(--index).length;
    while (row >= this.rows(index).length && index < this.paragraphs.length - 1) row -= this.rows(index++).length;
    return { index, row: Math.max(Math.min(row, this.rows(index).length - 1), 0) };
  }

  /** Returns the row in which a match starts. */
  locate({ index, nth }: TextMatch, wanted: string): Position {
    const rows = this.rows(index);
    let offset = [...rows.join('').matchAll(searchPattern(wanted))][nth]?.index ?? 0;
    const row = rows.findIndex(({ length }) => {
      offset -= length;
      return offset < 0;
    });
    return { index, row: Math.max(row, 0) };
  }

  /** Returns at most `height` lines, starting at `top`. */
  lines(top: Position, height: number, wanted: string, current?: TextMatch): (Line & { position: Position })[] {
    const lines = this.paragraphs.slice(top.index, top.index + height).flatMap(({ style, gutter = '' }, offset) => {
      const index = top.index + offset;
      const first = offset === 0 ? top.row : 0;
      return highlight(this.rows(index), wanted, current?.index === index ? current.nth : undefined)
        .map((text, row) => ({
          ...style,
          text: (row === 0 ? gutter : ' '.repeat(gutter.length)) + text,
          position: { index, row },
        }))
        .slice(first, first + height);
    });
    return lines.slice(0, height);
  }
}
