// To dispatch is to create an agent with its task, as `roam run` does.

import { homedir } from 'node:os';
import { type Conversation, lastingCommand } from '@roam/agents/command-line';
import { COORDINATOR_PROMPT } from '@roam/agents/coordinator-prompt';
import type { Profile } from '@roam/agents/profile/schema';
import { nameFrom } from '@roam/agents/state/summary';
import type { Dispatch } from '@roam/protocol/agents';
import { parseDuration } from '@roam/protocol/duration';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { quote } from 'shlex';
import { actorOf, deviceIdOf, type Principal } from '../access/principal.ts';
import { withProfileVariables } from '../agents/agent-launch.ts';
import type { AgentRegistry } from '../agents/agent-registry.ts';
import { findSaved, refuseOpenConversation } from '../agents/conversation/adoptable.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Uploads } from '../agents/inbox/uploads.ts';
import type { LaunchQueue } from '../agents/scheduling/launch-queue.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { SessionAgent } from '../agents/session-agent.ts';
import type { Clones } from '../code/repos/clones.ts';
import type { Repos } from '../code/repos/repos.ts';
import type { WorkdirRequest } from '../code/worktrees/choose-workdir.ts';
import type { SessionWorkdirs } from '../code/worktrees/session-workdirs.ts';
import type { Journals } from '../history/journals.ts';
import { creatorEnvironment } from '../host/environment.ts';
import type { Database } from '../platform/database/database.ts';
import type { AgentRecord, NewMessage } from '../platform/database/records/agent.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import type { PerSessionTable } from '../platform/database/tables.ts';
import type { OnError } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import { ROAM_ITSELF } from '../sessions/actor.ts';
import type { Audit } from '../sessions/audit.ts';
import type { LaunchSpec, ManagedSession } from '../sessions/managed-session.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { Teams } from '../teams/teams.ts';
import { limitToParent } from './dispatch-authority.ts';
import { resolveDispatchFolder } from './dispatch-folder.ts';

export interface DispatchDeps {
  database: Database;
  sessions: SessionRegistry;
  agents: AgentRegistry;
  agentTable: PerSessionTable<AgentRecord>;
  settings: Settings;
  inbox: Inbox;
  schedules: Schedules;
  launchQueue: LaunchQueue;
  workdirs: SessionWorkdirs;
  repos: Repos;
  clones: Clones;
  uploads: Uploads;
  audit: Audit;
  teams: Teams;
  journals: Journals;
  onError: OnError;
}

/** What a fork adds to a dispatch. `conversation` and `briefing` are called once the worktree is made. */
export interface ForkOrigin extends Required<Pick<WorkdirRequest, 'makeWorkdir'>> {
  id: string;
  defaultName: string;
  /** The source's own command and environment, which hold its model, its permission mode and its account. */
  launch: { command: string[]; env: LaunchSpec['env'] | undefined } | undefined;
  conversation(): Conversation | undefined;
  /** What the new agent is told, after its prompt if it has one. */
  briefing(): string | undefined;
  beforeLaunch(agent: SessionAgent): Promise<void>;
}

/**
 * Stores an agent with its first message or its schedule, all in one transaction, and starts it unless it has to queue.
 * `inTransaction` gets the new session's id, and runs in that transaction.
 */
export async function dispatch(
  deps: DispatchDeps,
  given: Dispatch,
  principal: Principal,
  inTransaction: (id: string) => void,
  origin?: ForkOrigin,
): Promise<ManagedSession> {
  const { sessions, agents, agentTable, settings, inbox, schedules, workdirs, uploads, teams, audit } = deps;
  settings.reload();
  const parent = principal.kind === 'agent' ? agents.find(principal.sessionId) : undefined;
  const profile = settings.profile(given.agent ?? parent?.profile?.name ?? settings.config.default_agent);
  const original = await resolveDispatchFolder(deps, given, principal);
  const request = parent ? limitToParent(original, parent, profile, workdirs) : original;
  if (parent) teams.checkMayDispatch(parent, request.group);
  checkPrompt(request, profile);
  uploads.checkExist(request.files);

  const { prompt, resume, coordinator } = request;
  const usual = await commandFor(settings, profile, request);
  const { command = usual.command, env = usual.env } = origin?.launch ?? {};
  // An adopted conversation is named after its first prompt, unless the dispatch has one.
  const task =
    prompt ??
    (typeof resume === 'string'
      ? (await findSaved(deps.journals, profile, resume, { env, cwd: homedir() }))?.title
      : undefined);
  const nameFromPrompt = task && nameFrom(task);
  const defaultName = nameFromPrompt || origin?.defaultName || profile.name;
  const draftAt = (place: { cwd?: string; env: typeof env }) => {
    const draft = draftSession(deps, profile, { ...request, command, ...place }, defaultName);
    if (resume) refuseSharedConversation(agents, profile, resume, draft.cwd);
    return { ...draft, id: origin?.id ?? request.id ?? draft.id };
  };
  // A first draft makes all checks, so that a dispatch which will be refused creates no worktree.
  const { cwd } = draftAt({ cwd: workdirs.resolveSourceFolder(request), env });
  if (resume && !request.force) await refuseOpenConversation(deps, profile, resume, { env, cwd });

  const session = await workdirs.placeSession(
    { ...request, makeWorkdir: origin?.makeWorkdir },
    { cwd, task: request.name ?? defaultName, env },
    (place, saveWorkdir) => {
      // Other agents may have been dispatched while the worktree was being made, so check again.
      const draft = draftAt(place);
      if (parent) teams.checkMayDispatch(parent, request.group);
      const group = parent
        ? teams.ensureGroup(parent.session, request.group)
        : (draft.group ?? (coordinator ? teams.freeGroupName(draft.name) : null));
      // Every agent starts out queued. The launch queue then starts it, at once if there is a slot.
      const record: SessionRecord = { ...draft, group, run: 0, endedAt: draft.createdAt, dormant: 'queued' };
      const briefing = origin?.briefing();
      const text =
        prompt && uploads.attach(record.id, profile, firstMessageText(prompt, request, profile), request.files);
      const message: NewMessage | undefined = text
        ? {
            text: briefing ? `${text}\n\n${briefing}` : text,
            isCommand: request.command,
            sender: actorOf(principal),
            deviceId: deviceIdOf(principal),
          }
        : briefing === undefined
          ? undefined
          : { text: briefing, sender: ROAM_ITSELF };

      return sessions.store(record, () => {
        agentTable.set(record.id, {
          profile: profile.name,
          definition: settings.config.agents[profile.name],
          ancestors: parent ? [parent.session.id, ...(parent.record?.ancestors ?? [])] : [],
          conversation: origin?.conversation() ?? {
            id: typeof resume === 'string' ? resume : null,
            isStarted: resume !== undefined,
          },
          placeholderName: request.name || nameFromPrompt || origin ? undefined : record.name,
          adoptedName: !request.name && (nameFromPrompt ? !prompt : origin) ? record.name : undefined,
          resumesAtBoot: false,
          isFork: origin && true,
          isCoordinator: coordinator,
          stallMs: parseDuration(request.stallAfter ?? ''),
        });
        if (message) {
          const isScheduled = schedules.store(record, request, message);
          // An interval's first run is now. A cron schedule waits for its first matching time.
          if (request.cron === undefined)
            inbox.storeFirst(record.id, { ...message, id: request.messageId, isScheduled });
        }
        inTransaction(record.id);
        saveWorkdir(record.id);
      });
    },
  );

  audit.record(session.id, actorOf(principal), 'started', prompt);
  await origin?.beforeLaunch(agents.of(session)).catch(deps.onError);
  await deps.launchQueue.admit(agents.of(session), request.palette).catch((error) => {
    // The agent and its prompt are stored, so the remedy is a respawn. Dispatching again would make a second agent.
    const cause = `The agent "${session.name}" was created, but could not start. ${errorMessage(error)}`;
    throw new RoamError('launch-failed', cause, {
      cli: `Fix that, and use \`roam respawn ${quote(session.name)}\`.`,
      web: 'Fix that, and choose Respawn in its menu.',
    });
  });
  return session;
}

/** Throws if an option needs a prompt and there is none. */
function checkPrompt({ prompt, command, coordinator, every, cron, files, subagent }: Dispatch, profile: Profile): void {
  if (coordinator && (!prompt || command))
    throw new RoamError('bad-request', 'A coordinator needs a task, in words.', 'Give a prompt.');
  if (prompt) return;
  if ((every ?? cron) !== undefined)
    throw new RoamError('bad-request', 'A schedule needs a prompt to repeat.', 'Give one.');
  if (files?.length) throw new RoamError('bad-request', 'Files can only be sent with a prompt.', 'Give a prompt.');
  if (subagent && !profile.subagent_args)
    throw new RoamError(
      'bad-request',
      `"${profile.name}" can only choose a subagent through a prompt.`,
      'Give a prompt.',
    );
}

/** The command and environment that all runs of the agent share. */
async function commandFor(settings: Settings, profile: Profile, request: Dispatch): Promise<LaunchSpec> {
  const isInline = !settings.config.full_screen;
  const command = lastingCommand(profile, {
    ...request,
    model: request.model ?? settings.defaultModel(profile),
    isInline,
  });
  const fromProfile = { ...(isInline && profile.inline_env), ...profile.env };
  return { command, env: withProfileVariables(await creatorEnvironment(request), fromProfile) };
}

function firstMessageText(prompt: string, { subagent, coordinator }: Dispatch, profile: Profile): string {
  // An agent CLI that has no argument for choosing a subagent takes its name at the start of the prompt.
  const prefix = subagent && !profile.subagent_args && profile.subagent_prefix?.replace('{subagent}', () => subagent);
  return (prefix || '') + prompt + (coordinator ? `\n\n${COORDINATOR_PROMPT}` : '');
}

/** Two agents in one conversation would overwrite each other's history. `resume` is true for "the folder's latest conversation". */
function refuseSharedConversation(agents: AgentRegistry, { name }: Profile, resume: string | true, cwd: string): void {
  const other = agents.all().find(({ record, session }) => {
    if (resume !== true) return record?.conversation.id === resume;
    return (
      session.isAliveOrDormant &&
      record?.profile === name &&
      record.conversation.isStarted &&
      session.record.cwd === cwd
    );
  })?.session.name;
  if (other === undefined) return;
  throw resume === true
    ? new RoamError('refused', `This folder's latest conversation may belong to the session "${other}".`, {
        cli: 'Name the conversation with --resume CONVERSATION.',
        web: "Give the conversation's id in Options, or adopt it from the menu of agents.",
      })
    : new RoamError('refused', `The session "${other}" has that conversation.`, {
        cli: 'Attach to it, or respawn it.',
        web: 'Open that session instead.',
      });
}

/** Like `SessionRegistry.draft`, with a remedy for a missing program that fits an agent. */
function draftSession(
  { sessions, settings }: DispatchDeps,
  { name }: Profile,
  ...draft: Parameters<SessionRegistry['draft']>
): SessionRecord {
  try {
    return sessions.draft(...draft);
  } catch (error) {
    if (errorCode(error) !== 'missing-program' || !errorMessage(error).startsWith('There is no')) throw error;
    const remedy = {
      cli: `Install it where roam runs, choose another agent, or set \`command\` under [agents.${name}] in ${settings.home.config}.`,
      web: "Install it on the server's machine, or choose another agent.",
    };
    throw new RoamError('missing-program', errorMessage(error), remedy);
  }
}
