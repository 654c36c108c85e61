import type { History } from './history.ts';
import type { Core } from './internals.ts';
import { type Layout, lastingColours, lineStart, measureLines } from './plain-lines.ts';

function layoutOf({ cols, buffers, unicodeService }: Core): Layout {
  return { cols, tabs: buffers.active.tabs, widthOf: (code) => unicodeService.wcwidth(code) };
}

function drawsPlainly({ rows, buffers: { active }, coreService, _charsetService }: Core): boolean {
  const hasRegion = active.scrollTop > 0 || active.scrollBottom < rows - 1;
  return !hasRegion && coreService.decPrivateModes.wraparound && !_charsetService.charset;
}

/**
 * Parses output, but of a long run of plain lines only the two ends: the first brings the cursor to a new row at the
 * bottom, and the last fills the screen and the scrollback. The result is the same as parsing it all.
 */
export function parsePassingOver(core: Core, history: History, scrollbackRows: number, output: Uint8Array): void {
  const head = 2 * core.rows;
  const tail = core.rows + scrollbackRows;
  let parsed = 0;
  for (let at = 0; output.length - at > 2 * (head + tail); ) {
    const start = lineStart(output, at, 1);
    if (start === 0) break;
    const probe = measureLines(output, start, layoutOf(core), head + tail);
    at = probe.end;
    if (probe.lines < head + tail) continue;

    const from = lineStart(output, start, head);
    core._inputHandler.parse(output.subarray(parsed, from));
    parsed = from;
    const layout = layoutOf(core);
    const run = measureLines(output, from, layout);
    at = run.end;
    if (!drawsPlainly(core)) continue;

    parsed = lineStart(output, run.end, -tail);
    const passed = output.subarray(from, parsed);
    const rows = run.rows - measureLines(output, parsed, layout).rows;
    if (core.buffers.active === core.buffers.normal) history.addPlainLines(passed, rows, layout);
    core._inputHandler.parse(lastingColours(passed));
  }
  core._inputHandler.parse(output.subarray(parsed));
}
