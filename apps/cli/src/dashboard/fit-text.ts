// Text that is safe to show, and has a known width.

import stringWidth from 'string-width';
import wrapAnsi from 'wrap-ansi';
import { plain } from '../output/print.ts';

const graphemes = new Intl.Segmenter();

/** One line of at most this width. */
export function clipped(text: string, width: number): string {
  const line = plain(text.slice(0, 8 * width + 8).replace(/[\n\t]/g, ' '));
  if (/^[ -~]*$/.test(line)) return line.length > width ? `${line.slice(0, Math.max(width - 1, 0))}…` : line;
  if (stringWidth(line) <= width) return line;
  let [kept, used] = ['', 1];
  for (const { segment } of graphemes.segment(line)) {
    used += stringWidth(segment);
    if (used > width) break;
    kept += segment;
  }
  return `${kept}…`;
}

/** One line of just this width. */
export function cell(text: string, width: number): string {
  const line = clipped(text, width);
  return line + ' '.repeat(Math.max(width - stringWidth(line), 0));
}

/** All of the text, on as many lines as it takes. */
export function wrapped(text: string, width: number): string[] {
  const most = Math.max(width, 2);
  const asciiLine = new RegExp(`.{1,${most}}$|.{1,${most - 1}} |.{${most}}`, 'g');
  return text.split('\n').flatMap((raw) => {
    const line = plain(raw.replaceAll('\t', '    '));
    // Measuring each character takes seconds for a minified file.
    if (/^[ -~]+$/.test(line)) return line.match(asciiLine) ?? line;
    const fits = line.length <= width / 2 || stringWidth(line) <= width;
    return fits ? line : wrapAnsi(line, most, { hard: true, trim: false }).split('\n');
  });
}

export const link = (url: string, text: string) => `\x1b]8;;${plain(url)}\x07${text}\x1b]8;;\x07`;
