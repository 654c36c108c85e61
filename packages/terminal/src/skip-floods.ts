// Makes a flood of output cheap to emulate, by not drawing the lines that would scroll straight out of the scrollback.

import type { History } from './history.ts';
import type { Core } from './internals.ts';
import { extractActiveColours, type Layout, lineStart, measureLines } from './plain-lines.ts';

function getLayout({ cols, buffers, unicodeService }: Core): Layout {
  return { cols, tabs: buffers.active.tabs, widthOf: (code) => unicodeService.wcwidth(code) };
}

/** Whether text is drawn in the default way: with no scroll region, with wrapping on, and in the ASCII character set. */
function drawsPlainly({ rows, buffers: { active }, coreService, _charsetService }: Core): boolean {
  const hasRegion = active.scrollTop > 0 || active.scrollBottom < rows - 1;
  return !hasRegion && coreService.decPrivateModes.wraparound && !_charsetService.charset;
}

/**
 * Has the same result as parsing all of the output, but parses only the two ends of a long run of plain lines. The head
 * of the run brings the cursor to a new row at the bottom, and the tail fills the screen and the scrollback.
 */
export function parseSkippingFloods(core: Core, history: History, scrollbackRows: number, output: Uint8Array): void {
  const head = 2 * core.rows;
  const tail = core.rows + scrollbackRows;
  let parsed = 0;
  for (let at = 0; output.length - at > 2 * (head + tail); ) {
    const start = lineStart(output, at, 1);
    if (start === 0) break;
    const probe = measureLines(output, start, getLayout(core), head + tail);
    at = probe.end;
    if (probe.lines < head + tail) continue;

    const from = lineStart(output, start, head);
    core._inputHandler.parse(output.subarray(parsed, from));
    parsed = from;
    const layout = getLayout(core);
    const run = measureLines(output, from, layout);
    at = run.end;
    if (!drawsPlainly(core)) continue;

    parsed = lineStart(output, run.end, -tail);
    const skipped = output.subarray(from, parsed);
    const rows = run.rows - measureLines(output, parsed, layout).rows;
    if (core.buffers.active === core.buffers.normal) history.addPlainLines(skipped, rows, layout);
    core._inputHandler.parse(extractActiveColours(skipped));
  }
  core._inputHandler.parse(output.subarray(parsed));
}
