import { RoamError } from '@roam/protocol/errors';
import { ACTION_LIFETIME_MS } from '@roam/protocol/limits';
import type { Rewound } from '@roam/protocol/turns';
import { actorOf } from '../../access/principal.ts';
import { type ForkDeps, finishEarlierFork, fork } from '../../actions/fork.ts';
import type { Rewinds } from '../../actions/rewind/rewinds.ts';
import { sessionArchivedError } from '../../sessions/errors.ts';
import type { Directory } from '../../view/directory.ts';
import type { Api } from '../api.ts';

interface TurnRouteDeps extends ForkDeps {
  rewinds: Rewinds;
  directory: Directory;
}

const iso = (time: number) => new Date(time).toISOString();

export function turnRoutes(api: Api, deps: TurnRouteDeps): void {
  const { agents, turns, checkpoints, rewinds, directory } = deps;

  api.route('GET /sessions/:id/turns', async ({ params, query }) => {
    const agent = agents.find(params.id);
    const list = await turns.list(agent, query);
    const last = rewinds.last(agent);
    return { ...list, lastRewind: last ? { turn: last.toTurn, time: iso(last.time) } : null };
  });

  api.route('POST /sessions/:id/look', async ({ params }) => {
    const look = await checkpoints.look(agents.find(params.id));
    return { since: look ? { checkpoint: look.checkpoint, time: iso(look.time) } : null };
  });

  api.route('GET /sessions/:id/rewind', ({ params, query }) => {
    const agent = agents.find(params.id);
    if (agent.session.isArchived) throw sessionArchivedError(agent.session.name);
    return rewinds.preview(agent, query);
  });

  api.routeOnce('POST /sessions/:id/rewind', async ({ params, body, principal, key }) => {
    const agent = agents.find(params.id);
    if (!key.earlier && key.isOlderThan(ACTION_LIFETIME_MS))
      throw new RoamError(
        'expired',
        'That rewind reached the server too late, so it was not made.',
        'Rewind again if you still want to.',
      );
    const { toTurn, from, toConversation, notice, summary, notes } = key.earlier
      ? await rewinds.find(agent, key.earlier)
      : await rewinds.rewind(agent, body, actorOf(principal), (id) => key.store(id, agent.session.id));
    const conversation: Rewound['conversation'] = (toConversation && 'cut') || (notice === undefined ? 'kept' : 'told');
    return { session: directory.view(agent.session), turn: toTurn, checkpoint: from.id, conversation, summary, notes };
  });

  api.routeOnce('POST /sessions/:id/fork', async ({ params, body, principal, key }) => {
    const source = agents.find(params.id);
    const { session, conversation } = key.earlier
      ? await finishEarlierFork(deps, key.earlier)
      : await fork(deps, source, body, principal, key.store);
    return { session: directory.view(session), conversation };
  });
}
