import { PERMISSION_MODES } from '@roam/protocol/states';
import { type AnswerParts, answerOnce } from '../../actions/answer.ts';
import { type DispatchParts, dispatch } from '../../actions/dispatch.ts';
import { installExtension } from '../../agents/hook-files.ts';
import { interrupt } from '../../agents/input/interrupt.ts';
import type { Limits } from '../../agents/scheduling/usage-limits.ts';
import { offersOf } from '../../agents/skills.ts';
import { explain } from '../../agents/state/explain.ts';
import { folderFrom } from '../../host/folders.ts';
import { Git } from '../../host/git/git.ts';
import { locate } from '../../host/git/locate.ts';
import { loginEnvironment } from '../../host/login-shell.ts';
import { startedEarlier } from '../../sessions/started-earlier.ts';
import type { Api } from '../api.ts';
import { screenFor } from './screen.ts';

export function agentRoutes(api: Api, parts: DispatchParts & AnswerParts & { limits: Limits }): void {
  const { sessions, occupants, settings, inbox, limits, places, uploads, audit } = parts;

  api.route('GET /profiles', ({ principal }) => {
    settings.reload();
    return settings.profiles.map((profile) => ({
      name: profile.name,
      command: principal.kind === 'owner' ? profile.command : profile.command.slice(0, 1),
      isDefault: profile.name === settings.config.default_agent,
      model: settings.modelOf(profile) ?? null,
      permissionModes: PERMISSION_MODES.filter((mode) => profile.permission_args?.[mode]),
      limit: limits.of(profile.name) ?? null,
    }));
  });
  api.route('POST /profiles/:name/install', async ({ params }) => {
    settings.reload();
    return { path: await installExtension(settings.profile(params.name), settings.home) };
  });
  api.route('GET /offers', async ({ query }) => {
    const folder = folderFrom(places.sourceOf(query) ?? '');
    const location = await locate(new Git(folder, await loginEnvironment())).catch(() => undefined);
    return offersOf(settings.profiles, [folder, location?.root ?? folder]);
  });
  api.route('POST /uploads', ({ query, body }) => uploads.receive(query.name, body));
  api.routeOnce('POST /agents', async ({ body, principal, credential, key }) => {
    if (key.earlier) return startedEarlier(sessions, key.earlier);
    const session = await dispatch(parts, body, principal, (id) => {
      // Making a worktree takes time, in which the sender may have been revoked.
      credential.throwIfAborted();
      key.store(id);
    });
    return session.describe();
  });
  api.route('GET /sessions/:id/screen', async ({ params, query, principal }) => {
    const { session, observer } = occupants.find(params.id);
    const screen = await screenFor(principal, session, query.dim ? 'dim' : query.ansi ? 'ansi' : 'plain');
    return { ...screen, draft: observer.view?.verdict.box?.draft ?? null };
  });
  api.route('GET /sessions/:id/explanation', ({ params }) => {
    const occupant = occupants.find(params.id);
    return explain(occupant, () => inbox.list(occupant).filter(({ done }) => !done));
  });
  api.routeOnce('POST /sessions/:id/answer', async (call) => {
    const occupant = occupants.find(call.params.id);
    await answerOnce(parts, occupant, call);
    return occupant.session.describe();
  });
  api.route('POST /sessions/:id/interrupt', async ({ params, principal }) => {
    const occupant = occupants.find(params.id);
    await interrupt(occupant, principal);
    audit.record(occupant.session.id, principal, 'interrupted');
    return occupant.session.describe();
  });
}
