import { actorOf } from '../../access/principal.ts';
import { archiveSession } from '../../actions/archive.ts';
import { type ClearMergedDeps, clearMerged } from '../../actions/clear-merged.ts';
import { type UnarchiveDeps, unarchiveSession } from '../../actions/unarchive.ts';
import { readArchivePage } from '../../view/archive-list.ts';
import type { Api } from '../api.ts';

export function archiveRoutes(api: Api, deps: UnarchiveDeps & ClearMergedDeps): void {
  const { sessions } = deps;

  api.route('GET /archive', ({ query }) => readArchivePage(deps, query));

  api.route('POST /archive/merged', async ({ principal }) => {
    const { removed, kept } = await clearMerged(deps, (session) =>
      archiveSession(deps, session, actorOf(principal), { stop: true }),
    );
    return { archived: removed, kept };
  });

  api.route('POST /sessions/:id/archive', ({ params, query, principal }) =>
    archiveSession(deps, sessions.findToDelete(params.id), actorOf(principal), query),
  );

  api.route('POST /sessions/:id/unarchive', ({ params, body, principal }) =>
    unarchiveSession(deps, sessions.find(params.id), actorOf(principal), body.env),
  );
}
