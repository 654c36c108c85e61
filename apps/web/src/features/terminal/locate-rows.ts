import type { Terminal } from '@xterm/xterm';
import { api } from '../../api/client.ts';

/**
 * Ties xterm's lines to history's row numbers. `offset` must be what the terminal has drawn by now. The result allows
 * for output that comes while the server answers.
 */
export async function locate(terminal: Terminal, sessionId: string, offset: number, since?: number) {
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
