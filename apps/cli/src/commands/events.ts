import { isDeepStrictEqual } from 'node:util';
import type { Session } from '@roam/protocol/schemas';
import { matchesFilter } from '@roam/protocol/session-text';
import type { Command } from 'commander';
import { parseFilter } from '../arguments/filter.ts';
import { exitWhenPipeCloses } from '../output/closed-pipe.ts';
import { toJson } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { watchSessions } from '../server/watch-sessions.ts';

/** Returns what to print about a session that has gone from `before` to `now`, or undefined if the filter hides it. */
function eventFor(filter: string, before: Session | undefined, now: Session | undefined) {
  const previousState = before?.state ?? null;
  if (now && matchesFilter(now, filter))
    return { type: 'session', id: now.id, name: now.name, state: now.state, previousState, session: now };
  if (!before || !matchesFilter(before, filter)) return undefined;
  const { id, name } = now ?? before;
  return { type: now ? 'session-unmatched' : 'session-removed', id, name, state: now?.state ?? null, previousState };
}

export function eventsCommand(program: Command): void {
  program
    .command('events [filter...]')
    .description('print a line of JSON for each session, and another at each change; filter as with ls')
    .option('--json', 'print errors as JSON too')
    .action(async (words: string[]) => {
      const filter = parseFilter(words);
      const server = connect();
      // This starts the server, or fails if there is none to reach. The socket would only keep trying.
      await server.api('GET /sessions', { query: { filter } });
      exitWhenPipeCloses();
      const latest = new Map<string, Session>();
      const print = (id: string, session: Session | undefined) => {
        const before = latest.get(id);
        // After a reconnection the server sends every session again.
        if (isDeepStrictEqual(session, before)) return;
        if (session) latest.set(id, session);
        else latest.delete(id);
        const event = eventFor(filter, before, session);
        if (event) process.stdout.write(`${toJson({ time: new Date().toISOString(), ...event })}\n`);
      };
      await new Promise((_, onError) => watchSessions(server, print, { onError }));
    });
}
