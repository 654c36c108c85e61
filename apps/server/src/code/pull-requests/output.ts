import type { Journals } from '../../history/journals.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import { findLinks, type PullAddress } from '../github/addresses.ts';

const COLOURS = /\x1b\[[\d;:]*m/g;

/** The links to pull requests from a row on, and the row at which to go on next time. */
export async function linksInOutput(journals: Journals, session: ManagedSession, from: number) {
  await session.flush();
  const found: PullAddress[][] = [];
  let end = from;
  // With its escape codes a line has the targets of its hyperlinks too.
  const pieces = journals.read(session.id, 'lines', { from, ansi: true }, { signal: new AbortController().signal });
  for await (const { text, next } of pieces) {
    if (text.includes('/pull/')) found.push(findLinks(text.replace(COLOURS, '')));
    end = next;
  }
  // What is still on the screen can be drawn again.
  return { links: found.flat(), unreadRow: Math.max(from, end - session.record.rows) };
}
