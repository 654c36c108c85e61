import { lastingCommand } from '@roam/agents/command-line';
import { COORDINATOR_PROMPT } from '@roam/agents/coordinator-prompt';
import type { Profile } from '@roam/agents/profile/schema';
import { nameFrom } from '@roam/agents/summary';
import type { Dispatch } from '@roam/protocol/agents';
import { parseDuration } from '@roam/protocol/duration';
import { codeOf, messageOf, RoamError } from '@roam/protocol/errors';
import { deviceIdOf } from '../access/devices.ts';
import { actorOf, type Principal } from '../access/principal.ts';
import type { Occupants } from '../agents/agent-registry.ts';
import type { Inbox } from '../agents/inbox/inbox.ts';
import type { Uploads } from '../agents/inbox/uploads.ts';
import type { Starter } from '../agents/scheduling/launch-queue.ts';
import type { Schedules } from '../agents/scheduling/schedules.ts';
import type { Places } from '../code/worktrees/session-workdirs.ts';
import { creatorEnvironment } from '../host/environment.ts';
import type { AgentRecord } from '../platform/database/records/agent.ts';
import type { SessionRecord } from '../platform/database/records/session.ts';
import type { PerSessionTable } from '../platform/database/tables.ts';
import type { Settings } from '../platform/settings.ts';
import type { Audit } from '../sessions/audit.ts';
import type { Supervised } from '../sessions/managed-session.ts';
import type { Sessions } from '../sessions/session-registry.ts';
import type { Teams } from '../teams/teams.ts';
import { withinAuthority } from './dispatch-authority.ts';

export interface DispatchParts {
  sessions: Sessions;
  occupants: Occupants;
  table: PerSessionTable<AgentRecord>;
  settings: Settings;
  inbox: Inbox;
  schedules: Schedules;
  starter: Starter;
  places: Places;
  uploads: Uploads;
  audit: Audit;
  teams: Teams;
}

/**
 * Stores an agent with its first message or its schedule, and starts it unless it has to queue.
 * `alongside` gets the new session's id, in the transaction that stores it.
 */
export async function dispatch(
  parts: DispatchParts,
  asked: Dispatch,
  principal: Principal,
  alongside: (id: string) => void,
): Promise<Supervised> {
  const { sessions, occupants, table, settings, inbox, schedules, starter, places, uploads, teams } = parts;
  settings.reload();
  const parent = principal.kind === 'agent' ? occupants.find(principal.sessionId) : undefined;
  const profile = settings.profile(asked.agent ?? parent?.agent?.name ?? settings.config.default_agent);
  const request = parent ? withinAuthority(asked, parent, profile, places) : asked;
  if (parent) teams.checkRoom(parent, request.group);
  const { prompt, subagent, resume, coordinator } = request;
  if (coordinator && (!prompt || request.command))
    throw new RoamError('bad-request', 'A coordinator needs a task, in words.', 'Give a prompt.');
  if ((request.every ?? request.cron) !== undefined && !prompt) {
    throw new RoamError('bad-request', 'A schedule needs a prompt to repeat.', 'Give one.');
  }
  if (request.files?.length && !prompt) throw new RoamError('bad-request', 'Files go with a prompt.', 'Give one.');
  uploads.check(request.files);
  if (subagent && !profile.subagent_args && !prompt) {
    throw new RoamError('bad-request', `"${profile.name}" names a subagent within a prompt.`, 'Give one.');
  }

  const isInline = !settings.config.full_screen;
  const command = lastingCommand(profile, { ...request, model: request.model ?? settings.modelOf(profile), isInline });
  const inherited = await creatorEnvironment(request);
  const own = { ...(isInline && profile.inline_env), ...profile.env };
  const env = Object.fromEntries(Object.entries({ ...inherited, ...own }).filter(([name]) => own[name] !== ''));

  const promptName = prompt && nameFrom(prompt);
  const stem = promptName || profile.name;
  const draftAt = (place: { cwd?: string; env: typeof env }) =>
    draftFor({ sessions, settings }, profile, { ...request, command, ...place }, stem);
  // Whatever can be refused is, before a worktree is made.
  const { cwd } = draftAt({ cwd: places.sourceOf(request), env });
  if (resume) refuseTwins(occupants, profile, resume, cwd);

  const prefix =
    (subagent && !profile.subagent_args && profile.subagent_prefix?.replace('{subagent}', () => subagent)) || '';
  const letter = { isCommand: request.command, sender: actorOf(principal), deviceId: deviceIdOf(principal) };
  const session = await places.settle(request, { cwd, task: request.name ?? stem, env }, (place, keepPlace) => {
    const draft = draftAt(place);
    if (resume) refuseTwins(occupants, profile, resume, draft.cwd);
    // Others may have been dispatched while the worktree was made.
    if (parent) teams.checkRoom(parent, request.group);
    const group = parent
      ? teams.groupOf(parent.session, request.group)
      : (draft.group ?? (coordinator ? teams.freeName(draft.name) : null));
    const record: SessionRecord = { ...draft, group, run: 0, endedAt: draft.createdAt, dormant: 'queued' };
    const text = prompt && prefix + prompt + (coordinator ? `\n\n${COORDINATOR_PROMPT}` : '');
    const message = text && { ...letter, text: uploads.handOver(record.id, profile, text, request.files) };
    return sessions.store(record, () => {
      table.set(record.id, {
        profile: profile.name,
        definition: settings.config.agents[profile.name],
        ancestors: parent ? [parent.session.id, ...(parent.record?.ancestors ?? [])] : [],
        conversation: { id: typeof resume === 'string' ? resume : null, isStarted: resume !== undefined },
        placeholderName: request.name || promptName ? undefined : record.name,
        resumesAtBoot: false,
        isCoordinator: coordinator,
        stallMs: parseDuration(request.stallAfter ?? ''),
      });
      const isScheduled = message && schedules.store(record, request, message);
      if (message && request.cron === undefined)
        inbox.store(record.id, { ...message, isScheduled: isScheduled === true });
      alongside(record.id);
      keepPlace(record.id);
    });
  });
  parts.audit.record(session.id, principal, 'started', prompt);
  await starter.admit(session, request.palette).catch((error) => {
    // The agent and its prompt are stored, so a second dispatch would make a second agent.
    const cause = `The agent "${session.name}" was created, but could not start. ${messageOf(error)}`;
    throw new RoamError('launch-failed', cause, `Mend that, and use \`roam respawn ${session.id}\`.`);
  });
  return session;
}

/** Two agents in one conversation would write over each other's history. */
function refuseTwins(occupants: Occupants, { name }: Profile, resume: string | true, cwd: string): void {
  const twin = occupants.all().find(({ record, session }) => {
    if (resume !== true) return record?.conversation.id === resume;
    const isOn = session.isAlive || session.record.dormant;
    return isOn && record?.profile === name && record.conversation.isStarted && session.record.cwd === cwd;
  })?.session.name;
  if (twin === undefined) return;
  throw resume === true
    ? new RoamError(
        'refused',
        `This folder's latest conversation may be that of "${twin}".`,
        'Name one: --resume CONVERSATION.',
      )
    : new RoamError('refused', `The session "${twin}" has that conversation.`, 'Attach to it, or respawn it.');
}

function draftFor(
  { sessions, settings }: { sessions: Sessions; settings: Settings },
  { name }: Profile,
  ...draft: Parameters<Sessions['draft']>
): SessionRecord {
  try {
    return sessions.draft(...draft);
  } catch (error) {
    if (codeOf(error) !== 'missing-program' || !messageOf(error).startsWith('There is no')) throw error;
    const remedy = `Install it where roam runs, choose another agent, or set \`command\` under [agents.${name}] in ${settings.home.config}.`;
    throw new RoamError('missing-program', messageOf(error), remedy);
  }
}
