import type { Terminal } from '@xterm/xterm';
import { api } from '../../api/client.ts';

/**
 * Asks the server which history row is xterm's first line. `offset` must be the offset that the terminal has drawn so
 * far. A marker keeps the result correct even if more output arrives during the request.
 */
export async function locateRows(terminal: Terminal, sessionId: string, offset: number, since?: number) {
  const { type, cursorY } = terminal.buffer.active;
  const screenTop = type === 'normal' ? terminal.registerMarker(-cursorY) : undefined;
  try {
    const extent = await api('GET /sessions/:id/extent', {
      params: { id: sessionId },
      query: { until: offset, since },
    });
    const line = screenTop?.isDisposed === false ? screenTop.line : undefined;
    return { ...extent, firstLineRow: line === undefined ? undefined : extent.screen - line };
  } finally {
    screenTop?.dispose();
  }
}
