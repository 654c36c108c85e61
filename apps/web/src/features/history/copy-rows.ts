import { api } from '../../api/client.ts';
import { copyText, copyTextOnceLoaded } from '../../ui/clipboard.ts';
import { notices } from '../../ui/toasts.tsx';
import { cutToRange, loadedText, type RowAt, type RowRange } from './selection.ts';

/** Counts the copies, so that a slow one cannot replace what the user has copied since. */
let copyCount = 0;

async function fetchText(id: string, range: RowRange): Promise<string> {
  const params = { id };
  const { start, end } = range;
  const { rows } = await api('GET /sessions/:id/rows', {
    params,
    query: { from: end.row, count: 1, alternate: true },
  });
  const query = { from: start.row, before: end.row + 1, alternate: true };
  let lines = '';
  for await (const { text } of await api('GET /sessions/:id/lines', { params, query })) lines += text;
  return cutToRange(lines, range, rows[0]);
}

/**
 * Copies a range of history to the clipboard. Rows that are not loaded come from the server. If that takes so long that
 * the browser no longer lets the page copy, `onRefused` gets the text.
 */
export async function copyRows(sessionId: string, range: RowRange, rowAt: RowAt, onRefused: (text: string) => void) {
  const copy = ++copyCount;
  const loaded = loadedText(range, rowAt);
  if (loaded !== undefined) return (await copyText(loaded)) || onRefused(loaded);

  const rowCount = `${(range.end.row - range.start.row + 1).toLocaleString()} rows`;
  notices.show({ text: `Copying ${rowCount}…` });
  const loading = fetchText(sessionId, range).then((text) => (copy === copyCount ? text : Promise.reject()));
  try {
    const isCopied = await copyTextOnceLoaded(loading);
    notices.show(isCopied ? { text: `Copied ${rowCount}.` } : undefined);
    if (!isCopied) onRefused(await loading);
  } catch (error) {
    notices.show(error ? { error } : undefined);
  }
}
