import { once } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { Lines, LinesQuery } from '@roam/protocol/history';
import { isAtPasswordPrompt } from '@roam/protocol/password-prompt';
import { historyCutoffOf, linkLimitsOf, type Principal } from '../../access/principal.ts';
import type { Journals } from '../../history/journals.ts';
import type { StreamControl } from '../../history/streams.ts';
import type { Host } from '../../host/host.ts';
import type { ManagedSession } from '../../sessions/managed-session.ts';
import type { SessionRegistry } from '../../sessions/session-registry.ts';
import { untilMoving } from '../../sessions/until-moving.ts';
import type { Api } from '../api.ts';
import { type SearchRouteDeps, searchRoutes } from './search.ts';

interface Reader {
  principal: Principal;
  signal: AbortSignal;
}

type Call = Reader & { params: { id: string } };

interface HistoryRouteDeps extends SearchRouteDeps {
  sessions: SessionRegistry;
  journals: Journals;
  host: Host;
}

const controlFor = ({ principal, signal }: Reader): StreamControl => ({ signal, cutoff: historyCutoffOf(principal) });

const withCutoff = <Query>({ query, principal }: Call & { query: Query }) => ({
  ...query,
  cutoff: historyCutoffOf(principal),
});

/** A link without history loses the terminal when an agent starts in it. So the link is checked again after each read. */
async function ifStillVisible<Value>({ principal }: Reader, reading: Value | Promise<Value>): Promise<Value> {
  const value = await reading;
  await linkLimitsOf(principal)?.confirmTerminal();
  return value;
}

async function* whileVisible<Piece>(reader: Reader, pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
  for await (const piece of pieces) yield ifStillVisible(reader, piece);
}

async function* textOnly(pieces: AsyncIterable<Lines>): AsyncGenerator<string> {
  for await (const { text } of pieces) if (text) yield text;
}

export function historyRoutes(api: Api, deps: HistoryRouteDeps): void {
  const { sessions, journals, host } = deps;
  searchRoutes(api, deps);

  /** Finds the session, and waits until all of its output so far is in its journal. */
  async function findFlushed({ params }: Call): Promise<ManagedSession> {
    const session = sessions.find(params.id);
    await session.flush();
    return session;
  }

  async function readLines(call: Call & { query: LinesQuery }) {
    const { query } = call;
    const session = await findFlushed(call);
    const open = (signal: AbortSignal) => {
      const follow = query.follow && session.isAlive;
      const ended = follow ? once(session, 'ended', { signal }).catch(() => {}) : undefined;
      return journals.read(session.id, 'lines', { ...query, follow }, { ...controlFor(call), signal, ended });
    };
    return whileVisible(call, query.follow ? untilMoving(session, call.signal, open) : open(call.signal));
  }

  api.route('GET /sessions/:id/password-prompt', async ({ params, principal }) => {
    const session = sessions.find(params.id);
    const { pid } = session;
    if (pid === undefined) return { isOpen: false };
    const screen = await (linkLimitsOf(principal) ?? session).screen('plain');
    if (isAtPasswordPrompt(screen)) return { isOpen: true };
    // A line editor turns echo off too, but it does not read whole lines.
    const modes = await host.terminalModes(pid);
    return { isOpen: modes?.readsLines === true && !modes.echoes };
  });

  api.route('GET /sessions/:id/lines', readLines);
  api.route('GET /sessions/:id/logs', async (call) => textOnly(await readLines(call)));
  api.route('GET /sessions/:id/extent', async (call) =>
    journals.query((await findFlushed(call)).id, 'extent', withCutoff(call)),
  );
  api.route('GET /sessions/:id/rows', async (call) => ({
    rows: await ifStillVisible(call, journals.query((await findFlushed(call)).id, 'rows', withCutoff(call))),
  }));
  api.route('GET /sessions/:id/recording', async (call) =>
    ifStillVisible(call, journals.query((await findFlushed(call)).id, 'recording', withCutoff(call))),
  );

  api.route('GET /sessions/:id/export', async (call) => {
    const { id, name } = await findFlushed(call);
    return whileVisible(call, journals.read(id, 'asciicast', { title: name }, controlFor(call)));
  });

  api.route('GET /sessions/:id/timeline', async (call) => {
    const { id } = await findFlushed(call);
    for await (const timeline of journals.read(id, 'timeline', undefined, controlFor(call))) return timeline;
    throw new RoamError('unreachable', 'The connection ended before the answer did.', 'Try again.');
  });
}
