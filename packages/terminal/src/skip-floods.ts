// Makes a flood of output cheap to emulate, by not drawing the lines that would scroll straight out of the scrollback.

import type { History } from './history.ts';
import { type Core, screenLine } from './internals.ts';
import { extractActiveColours, type Layout, lineStart, measureLines } from './plain-lines.ts';

function getLayout({ cols, buffers, unicodeService }: Core): Layout {
  return { cols, tabs: buffers.active.tabs, unicodeService };
}

/** Whether text is drawn in the default way: with no scroll region, with wrapping on, and in the ASCII character set. */
function drawsPlainly({ rows, buffers: { active }, coreService, _charsetService }: Core): boolean {
  const hasRegion = active.scrollTop > 0 || active.scrollBottom < rows - 1;
  return !hasRegion && coreService.decPrivateModes.wraparound && !_charsetService.charset;
}

function isOnNewBottomRow({ rows, buffers: { active } }: Core): boolean {
  const line = screenLine(active, active.y);
  return active.x === 0 && active.y === rows - 1 && !line.isWrapped && line.getTrimmedLength() === 0;
}

export interface FloodScrollback {
  /** How many rows the emulator keeps above the screen. */
  rows: number;
  /**
   * Called before the screen moves on past these lines, which are enough to fill the scrollback and the screen. Returns a
   * function to call once the screen has reached their end.
   */
  defer(lines: Uint8Array): () => void;
}

/**
 * Has the same result as parsing all of the output, but parses only the two ends of a long run of plain lines. The head
 * of the run brings the cursor to a new row at the bottom, unless it is there already, and the tail fills the screen. The
 * lines before the tail are left to `scrollback`, since a flood usually replaces them before anyone looks.
 */
export function parseSkippingFloods(
  core: Core,
  history: History,
  scrollback: FloodScrollback,
  output: Uint8Array,
): void {
  const parse = (bytes: Uint8Array) => core._inputHandler.parse(bytes);
  const head = 2 * core.rows;
  const kept = core.rows + scrollback.rows;
  let parsed = 0;
  for (let at = 0; output.length - at > 2 * (head + kept); ) {
    const start = lineStart(output, at, 1);
    if (start === 0) break;
    const probe = measureLines(output, start, getLayout(core), head + kept);
    at = probe.end;
    if (probe.lines < head + kept) continue;

    parse(output.subarray(parsed, start));
    const from = isOnNewBottomRow(core) ? start : lineStart(output, start, head);
    parse(output.subarray(start, from));
    parsed = from;
    const layout = getLayout(core);
    const run = measureLines(output, from, layout);
    at = run.end;
    if (!drawsPlainly(core)) continue;

    const isNormal = core.buffers.active === core.buffers.normal;
    const keptStart = lineStart(output, run.end, -kept);
    const tailStart = lineStart(output, run.end, -core.rows);
    const rows = run.rows - measureLines(output, tailStart, layout, core.rows).rows;
    if (isNormal) history.addPlainLines(output.subarray(from, tailStart), rows, layout);
    parse(extractActiveColours(output.subarray(from, keptStart)));
    const finishDeferring = isNormal ? scrollback.defer(output.subarray(keptStart, run.end)) : undefined;
    parse(extractActiveColours(output.subarray(keptStart, tailStart)));
    parse(output.subarray(tailStart, run.end));
    finishDeferring?.();
    parsed = run.end;
  }
  parse(output.subarray(parsed));
}
