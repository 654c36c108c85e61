import { once } from 'node:events';
import { RoamError } from '@roam/protocol/errors';
import type { Finding, Lines, LinesQuery, SearchQuery } from '@roam/protocol/history';
import type { Authority } from '../../access/authority.ts';
import { floorOf, limitsOf, type Principal } from '../../access/principal.ts';
import type { ReadingControl } from '../../history/readings.ts';
import type { SessionHost } from '../../host/holders/host.ts';
import type { Supervised } from '../../sessions/managed-session.ts';
import type { Sessions } from '../../sessions/session-registry.ts';
import type { Api } from '../api.ts';

interface Reader {
  principal: Principal;
  signal: AbortSignal;
}

type Call = Reader & { params: { id: string } };

const controlFor = ({ principal, signal }: Reader): ReadingControl => ({ signal, floor: floorOf(principal) });

/** Gives what was read only if the link still shows the terminal, which an agent's start may just have ended. */
async function confirmed<Value>({ principal }: Reader, reading: Value | Promise<Value>): Promise<Value> {
  const value = await reading;
  await limitsOf(principal)?.confirmTerminal();
  return value;
}

async function* eachConfirmed<Piece>(reader: Reader, pieces: AsyncIterable<Piece>): AsyncGenerator<Piece> {
  for await (const piece of pieces) yield confirmed(reader, piece);
}

export function historyRoutes(
  api: Api,
  { sessions, host }: { sessions: Sessions; host: SessionHost },
  authority: Authority,
): void {
  const flushed = async ({ params }: Call) => {
    const session = sessions.find(params.id);
    await session.flush();
    return session;
  };

  /** The query, as far as its asker may look. */
  const limited = <Query>({ query, principal }: Call & { query: Query }) => ({ ...query, floor: floorOf(principal) });

  async function lines(call: Call & { query: LinesQuery }) {
    const { query, signal } = call;
    const session = await flushed(call);
    const follow = query.follow && session.isAlive;
    const ended = follow ? once(session, 'ended', { signal }).catch(() => {}) : undefined;
    return eachConfirmed(call, host.read(session.id, 'lines', { ...query, follow }, { ...controlFor(call), ended }));
  }

  async function* search(among: Supervised[], query: SearchQuery, reader: Reader): AsyncGenerator<Finding> {
    for (const session of among) {
      await session.flush();
      const { id: sessionId, name: sessionName, url } = authority.show(reader.principal, session.describe());
      const link = (row: number) => `${url}?${new URLSearchParams({ row: `${row}`, find: query.text })}`;
      for await (const batch of eachConfirmed(reader, host.read(sessionId, 'search', query, controlFor(reader)))) {
        for (const found of batch) {
          const whose = { sessionId, sessionName };
          yield found.type === 'match' ? { ...found, ...whose, url: link(found.row) } : { ...found, ...whose };
        }
      }
    }
  }

  api.route('GET /sessions/:id/lines', lines);
  api.route('GET /sessions/:id/logs', async (call) => textOf(await lines(call)));
  api.route('GET /sessions/:id/extent', async (call) => host.query((await flushed(call)).id, 'extent', limited(call)));
  api.route('GET /sessions/:id/rows', async (call) => ({
    rows: await confirmed(call, host.query((await flushed(call)).id, 'rows', limited(call))),
  }));
  api.route('GET /sessions/:id/recording', async (call) =>
    confirmed(call, host.query((await flushed(call)).id, 'recording', limited(call))),
  );
  api.route('GET /sessions/:id/export', async (call) => {
    const { id, name } = await flushed(call);
    return eachConfirmed(call, host.read(id, 'asciicast', { title: name }, controlFor(call)));
  });
  api.route('GET /sessions/:id/timeline', async (call) => {
    for await (const timeline of host.read((await flushed(call)).id, 'timeline', undefined, controlFor(call)))
      return timeline;
    throw new RoamError('unreachable', 'The connection ended before the answer did.', 'Try again.');
  });
  api.route('GET /search', (call) => {
    const { query, principal } = call;
    const among =
      query.session === undefined ? authority.readable(principal) : [authority.find(principal, 'read', query.session)];
    return search(query.order === 'newest' ? among.reverse() : among, query, call);
  });
}

async function* textOf(pieces: AsyncIterable<Lines>): AsyncGenerator<string> {
  for await (const { text } of pieces) if (text) yield text;
}
