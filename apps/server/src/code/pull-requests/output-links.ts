import type { Journals } from '../../history/journals.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { findLinks, type PullAddress } from '../github/addresses.ts';

const COLOURS = /\x1b\[[\d;:]*m/g;

/**
 * Finds pull request links in a session's output, starting at row `from`. Also returns the row at which the next scan
 * should start.
 */
export async function findLinksInOutput(journals: Journals, session: ManagedSession, from: number) {
  await session.flush();
  const found: PullAddress[][] = [];
  let end = from;
  // The lines are read with their escape codes, because those hold the targets of hyperlinks.
  const pieces = journals.read(session.id, 'lines', { from, ansi: true }, { signal: new AbortController().signal });
  for await (const { text, next } of pieces) {
    if (text.includes('/pull/')) found.push(findLinks(text.replace(COLOURS, '')));
    end = next;
  }
  // The program can still redraw the rows that are on the screen, so the next scan reads them again.
  return { links: found.flat(), unreadRow: Math.max(from, end - session.record.rows) };
}
