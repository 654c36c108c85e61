import type { Span } from '@roam/protocol/history';
import { type Core, cellsOf, coreOf, HAS_EXTENDED, type Line } from './internals.ts';
import { colourOf, DIM, stylesOf } from './pen.ts';

/** A row as runs of text that look alike, for a view that is no terminal. */
export function spansOf(core: Core, line: Line): Span[] {
  const spans: Span[] = [];
  const textEnd = line.getTrimmedLength();
  // An erase paints a background with no text.
  let end = line.length;
  while (end > textEnd && colourOf(line.getBg(end - 1)) === undefined) end--;
  let look = '';
  for (let x = 0; x < end; x++) {
    const [fg, bg] = [line.getFg(x), line.getBg(x)];
    const linkId = bg & HAS_EXTENDED ? line.getExtended(x)._urlId : 0;
    const text = line.getString(x) || ' ';
    const isWide = cellsOf(line, x) === 2;
    const cellLook = `${fg} ${bg} ${linkId} ${isWide ? x++ : ''}`;
    const last = spans.at(-1);
    if (last && cellLook === look) {
      last.text += text;
      continue;
    }
    look = cellLook;
    const styles = [...stylesOf(fg, bg), ...(isWide ? ['wide' as const] : [])];
    spans.push({
      text,
      foreground: colourOf(fg),
      background: colourOf(bg),
      styles: styles.length > 0 ? styles : undefined,
      link: core._oscLinkService.getLinkData(linkId)?.uri,
    });
  }
  return spans;
}

/** Rows of the screen that an xterm shows, counted from the top of its scrollback. */
export function spanRows(terminal: object, from: number, end: number): { spans: Span[]; wrapped: boolean }[] {
  const core = coreOf(terminal);
  return Array.from({ length: end - from }, (_, index) => {
    const line = core.buffers.active.lines.get(from + index);
    return { spans: spansOf(core, line), wrapped: line.isWrapped };
  });
}

/** A row's text. Agents draw hints and suggestions dim, which tells them from what a person typed. */
export function textOf(line: Line, withDim: boolean): string {
  let text = '';
  for (let x = 0, end = line.getTrimmedLength(); x < end; x += cellsOf(line, x)) {
    text += ((withDim || !(line.getBg(x) & DIM)) && line.getString(x)) || ' ';
  }
  return text.trimEnd();
}
