// Clips, pads and wraps text to a width in terminal cells. Control characters are escaped.

import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { escapeControls } from '../output/print.ts';

const graphemes = new Intl.Segmenter();

/** Returns text as one line, cut with an ellipsis if it is wider than `width`. */
export function clip(text: string, width: number): string {
  const line = escapeControls(text.slice(0, 8 * width + 8).replace(/[\n\t]/g, ' '));
  if (/^[ -~]*$/.test(line)) return line.length > width ? `${line.slice(0, Math.max(width - 1, 0))}…` : line;
  if (stringWidth(line) <= width) return line;
  let kept = '';
  // The ellipsis takes one cell.
  let used = 1;
  for (const { segment } of graphemes.segment(line)) {
    used += stringWidth(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** Like `clip`, but keeps the end of the text. */
export function clipStart(text: string, width: number): string {
  const reverse = (line: string) =>
    Array.from(graphemes.segment(line), ({ segment }) => segment)
      .reverse()
      .join('');
  return reverse(clip(reverse(text), width));
}

/** Like `clip`, but pads the line to exactly `width`. */
export function cell(text: string, width: number): string {
  const line = clip(text, width);
  return line + ' '.repeat(Math.max(width - stringWidth(line), 0));
}

export const expandTabs = (text: string) => text.replaceAll('\t', '    ');

/** Wraps text onto as many lines as it needs. */
export function wrapText(text: string, width: number): string[] {
  const maxWidth = Math.max(width, 2);
  const asciiLine = new RegExp(`.{1,${maxWidth}}$|.{1,${maxWidth - 1}} |.{${maxWidth}}`, 'g');
  return text.split('\n').flatMap((raw) => {
    const line = escapeControls(expandTabs(raw));
    // A shortcut for ASCII, because measuring each character takes seconds for a minified file.
    if (/^[ -~]+$/.test(line)) return line.match(asciiLine) ?? line;
    const fits = line.length <= width / 2 || stringWidth(line) <= width;
    return fits ? line : wrapAnsi(line, maxWidth, { hard: true, trim: false }).split('\n');
  });
}

export const hyperlink = (url: string, text: string) => `\x1b]8;;${escapeControls(url)}\x07${text}\x1b]8;;\x07`;
