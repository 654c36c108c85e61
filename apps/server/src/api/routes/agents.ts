import { PERMISSION_MODES } from '@roam/protocol/states';
import { hubOnlyError } from '../../access/authority.ts';
import { actorOf, hubDeviceIdOf, linkLimitsOf } from '../../access/principal.ts';
import { type AnswerDeps, answerOnce } from '../../actions/answer.ts';
import { type DispatchDeps, dispatch } from '../../actions/dispatch.ts';
import { finishEarlierStart } from '../../actions/finish-earlier-start.ts';
import { installExtension } from '../../agents/hook-files.ts';
import { interrupt } from '../../agents/input/interrupt.ts';
import { isInstalled } from '../../agents/sign-in.ts';
import { listSkills } from '../../agents/skills.ts';
import { Git } from '../../host/git/git.ts';
import type { Host } from '../../host/host.ts';
import { loginEnvironment } from '../../host/login-shell.ts';
import { resolveUserPath } from '../../platform/folders.ts';
import type { Directory } from '../../view/directory.ts';
import { explainState } from '../../view/explanation.ts';
import type { StateSources } from '../../view/state-facts.ts';
import type { Api } from '../api.ts';

interface AgentRouteDeps extends DispatchDeps, AnswerDeps, StateSources {
  directory: Directory;
  host: Host;
}

export function agentRoutes(api: Api, deps: AgentRouteDeps): void {
  const { sessions, agents, settings, usageLimits, workdirs, uploads, audit, directory, host } = deps;

  api.route('GET /profiles', async ({ query, principal }) => {
    settings.reload();
    // Anyone but the owner could use a PATH of their own to find out which files exist.
    const PATH = principal.kind === 'owner' ? query.path : undefined;
    const env = { ...(await loginEnvironment()), ...(PATH !== undefined && { PATH }) };
    return settings.profiles.map((profile) => ({
      name: profile.name,
      // A profile's arguments may hold a key, so only the owner sees them.
      command: principal.kind === 'owner' ? profile.command : profile.command.slice(0, 1),
      isDefault: profile.name === settings.config.default_agent,
      installed: isInstalled(profile, env),
      model: settings.defaultModel(profile) ?? null,
      permissionModes: PERMISSION_MODES.filter((mode) => profile.permission_args?.[mode]),
      limit: usageLimits.forProfile(profile.name) ?? null,
    }));
  });

  api.route('POST /profiles/:name/install', async ({ params }) => {
    settings.reload();
    return { path: await installExtension(settings.profile(params.name), settings.home) };
  });

  api.route('GET /offers', async ({ query }) => {
    const folder = resolveUserPath(workdirs.resolveSourceFolder(query) ?? '');
    const env = await loginEnvironment();
    const repository = await host.findRepository(new Git(folder, env)).catch(() => undefined);
    return listSkills(settings.profiles, [folder, repository?.root ?? folder], env);
  });

  api.route('POST /uploads', ({ query, body }) => uploads.receive(query.name, body));

  api.routeOnce('POST /agents', async ({ body, principal, revoked, key }) => {
    if ((body.id ?? body.messageId) && !hubDeviceIdOf(principal)) throw hubOnlyError("Choose a session's id");
    const earlier = key.earlier ?? (body.id && sessions.exists(body.id) ? body.id : undefined);
    if (earlier) return directory.view(await finishEarlierStart(sessions, earlier));
    const session = await dispatch(deps, body, principal, (id) => {
      // Making a worktree takes time, and the sender may have been revoked meanwhile.
      revoked.throwIfAborted();
      key.store(id);
    });
    return directory.view(session);
  });

  api.route('GET /sessions/:id/screen', async ({ params, query, principal }) => {
    const { session, tracker } = agents.find(params.id);
    const format = (['dim', 'spans', 'ansi'] as const).find((name) => query[name]) ?? 'plain';
    const screen = await (linkLimitsOf(principal) ?? session).screen(format);
    return { ...screen, draft: tracker.observation?.detected.box?.draft ?? null };
  });

  api.route('GET /sessions/:id/explanation', ({ params }) => explainState(deps, agents.find(params.id)));

  api.routeOnce('POST /sessions/:id/answer', async (call) => {
    const agent = agents.find(call.params.id);
    await answerOnce(deps, agent, call);
    return directory.view(agent.session);
  });

  api.route('POST /sessions/:id/interrupt', async ({ params, principal }) => {
    const agent = agents.find(params.id);
    await interrupt(agent, actorOf(principal), deps.clock);
    audit.record(agent.session.id, actorOf(principal), 'interrupted');
    return directory.view(agent.session);
  });
}
