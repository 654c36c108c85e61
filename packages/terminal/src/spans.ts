import type { Span } from '@roam/protocol/history';
import { type Core, cellWidth, getCore, HAS_EXTENDED, type Line } from './internals.ts';
import { DIM, decodeColour, decodeStyles } from './pen.ts';

/** Splits a row into runs of text with the same attributes, for a view that is not a terminal. */
export function readSpans(core: Core, line: Line): Span[] {
  const spans: Span[] = [];
  const textEnd = line.getTrimmedLength();
  // Erased cells after the text can still have a background colour.
  let end = line.length;
  while (end > textEnd && decodeColour(line.getBg(end - 1)) === undefined) end--;
  let key = '';
  for (let x = 0; x < end; x++) {
    const [fg, bg] = [line.getFg(x), line.getBg(x)];
    const linkId = bg & HAS_EXTENDED ? line.getExtended(x)._urlId : 0;
    const text = line.getString(x) || ' ';
    const isWide = cellWidth(line, x) === 2;
    // Each wide character gets a span of its own, so its column is part of its key.
    const cellKey = `${fg} ${bg} ${linkId} ${isWide ? x : ''}`;
    if (isWide) x++;
    const last = spans.at(-1);
    if (last && cellKey === key) {
      last.text += text;
      continue;
    }
    key = cellKey;
    const styles = [...decodeStyles(fg, bg), ...(isWide ? ['wide' as const] : [])];
    spans.push({
      text,
      foreground: decodeColour(fg),
      background: decodeColour(bg),
      styles: styles.length > 0 ? styles : undefined,
      link: core._oscLinkService.getLinkData(linkId)?.uri,
    });
  }
  return spans;
}

/** Returns rows of an xterm's active buffer as spans. `from` and `end` count from the top of the scrollback. */
export function spanRows(terminal: object, from: number, end: number): { spans: Span[]; wrapped: boolean }[] {
  const core = getCore(terminal);
  return Array.from({ length: end - from }, (_, index) => {
    const line = core.buffers.active.lines.get(from + index);
    return { spans: readSpans(core, line), wrapped: line.isWrapped };
  });
}

/** Returns a row's text. Without `withDim`, dim text becomes spaces, which removes an agent's hints and leaves what was typed. */
export function readText(line: Line, withDim: boolean): string {
  let text = '';
  for (let x = 0, end = line.getTrimmedLength(); x < end; x += cellWidth(line, x)) {
    text += ((withDim || !(line.getBg(x) & DIM)) && line.getString(x)) || ' ';
  }
  return text.trimEnd();
}
