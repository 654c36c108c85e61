import type { SessionHost } from '../../host/holders/host.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import { findLinks, type PullAddress } from './addresses.ts';

const COLOURS = /\x1b\[[\d;:]*m/g;

/** The links to pull requests from a row on, and the row at which to go on next time. */
export async function linksInOutput(host: SessionHost, session: Supervised, from: number) {
  await session.flush();
  const found: PullAddress[][] = [];
  let end = from;
  // With its escape codes a line has the targets of its hyperlinks too.
  const pieces = host.read(session.id, 'lines', { from, ansi: true }, { signal: new AbortController().signal });
  for await (const { text, next } of pieces) {
    if (text.includes('/pull/')) found.push(findLinks(text.replace(COLOURS, '')));
    end = next;
  }
  // What is still on the screen can be drawn again.
  return { links: found.flat(), unreadRow: Math.max(from, end - session.record.rows) };
}
