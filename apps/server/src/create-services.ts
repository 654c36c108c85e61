// Builds the services that run sessions, and connects them. A service takes what it needs from one `deps` object.

import { Authority } from './access/authority.ts';
import { Devices } from './access/devices.ts';
import { Pairings } from './access/pairings.ts';
import { Presence } from './access/presence.ts';
import { Proposals } from './access/proposals.ts';
import { Shares } from './access/shares.ts';
import { recoverArchiving } from './actions/archive.ts';
import { cancelGuestMessages } from './actions/revoke-share.ts';
import { Rewinds } from './actions/rewind/rewinds.ts';
import { AgentRegistry } from './agents/agent-registry.ts';
import { Conversations } from './agents/conversation/conversations.ts';
import { unfinishedTable } from './agents/conversation/unfinished-table.ts';
import { Inbox } from './agents/inbox/inbox.ts';
import { messageTable } from './agents/inbox/message-table.ts';
import { Uploads } from './agents/inbox/uploads.ts';
import { stopIdleAgents } from './agents/scheduling/idle-stop.ts';
import { LaunchQueue } from './agents/scheduling/launch-queue.ts';
import { RebootResume } from './agents/scheduling/reboot-resume.ts';
import { Schedules } from './agents/scheduling/schedules.ts';
import { UsageLimits } from './agents/scheduling/usage-limits.ts';
import { writeSummaries } from './agents/summaries/summaries.ts';
import { VersionWarnings } from './agents/version-warnings.ts';
import { ChangeCounter } from './code/diff/change-counter.ts';
import { PullRequests } from './code/pull-requests/pull-requests.ts';
import { Clones } from './code/repos/clones.ts';
import { Repos } from './code/repos/repos.ts';
import { SessionCheckpoints } from './code/turns/session-checkpoints.ts';
import { Turns } from './code/turns/turns.ts';
import { WorkWatcher } from './code/work-watcher.ts';
import { WorktreeRemoval } from './code/worktrees/removal.ts';
import { SessionWorkdirs } from './code/worktrees/session-workdirs.ts';
import { trashLimitBytes } from './code/worktrees/trash/limit.ts';
import { Trash } from './code/worktrees/trash/trash.ts';
import { Worktrees } from './code/worktrees/worktrees.ts';
import { createHub } from './create-hub.ts';
import { createMoves } from './create-moves.ts';
import type { Journals } from './history/journals.ts';
import type { Searcher } from './history/search/searcher.ts';
import type { Host } from './host/host.ts';
import type { Runners } from './host/runners.ts';
import { Capacity } from './machines/capacity.ts';
import { ConnectedHubs } from './machines/connected-hubs.ts';
import { keepCoordinatorsInformed } from './notifications/coordinator-news.ts';
import { LocalSubjects } from './notifications/local-subjects.ts';
import { Notifier } from './notifications/notifier.ts';
import { Push } from './notifications/push.ts';
import { NotificationSender } from './notifications/sender.ts';
import { reportStalls } from './notifications/stalls.ts';
import { limitNotification } from './notifications/texts.ts';
import { Webhook } from './notifications/webhook.ts';
import { Alerts } from './ops/alerts.ts';
import type { Clock } from './platform/clock.ts';
import type { Database } from './platform/database/database.ts';
import { perSessionTable } from './platform/database/tables.ts';
import { haltOnStop } from './platform/halt-on-stop.ts';
import type { Logger } from './platform/log.ts';
import type { outboundFetch } from './platform/outbound/fetch.ts';
import type { Settings } from './platform/settings.ts';
import { Audit } from './sessions/audit.ts';
import { logSessions } from './sessions/session-log.ts';
import { SessionRegistry } from './sessions/session-registry.ts';
import { sessionTable } from './sessions/session-table.ts';
import { Shells } from './sessions/shells/shells.ts';
import { Asks } from './teams/asks.ts';
import { Processes } from './teams/processes/processes.ts';
import { Teams } from './teams/teams.ts';
import { Tickets } from './teams/tickets.ts';
import { WakeupLimits } from './teams/wakeup-limits.ts';
import { Directory } from './view/directory.ts';
import { UnreadState } from './view/unread-state.ts';

/** Everything outside the server that its services use. Tests pass fakes for the last six. */
export interface ServiceDeps {
  settings: Settings;
  database: Database;
  log: Logger;
  /** The start of every link to this server. */
  baseUrl(): string;
  /** The path of another file of the build. */
  inBundle(name: string): string;
  clock: Clock;
  host: Host;
  journals: Journals;
  searcher: Searcher;
  runners: Runners;
  fetch: typeof outboundFetch;
}

/**
 * Services are built in the order of their folders' layers. Where a service needs a fact from a later one, it gets a
 * function, which it does not call until all are built.
 */
export function createServices(deps: ServiceDeps) {
  const { settings, database, clock, log } = deps;
  const { home } = settings;
  const outside: ServiceDeps = {
    ...deps,
    // A connection that opens late is let through, so that it can be closed.
    host: { ...haltOnStop(clock, deps.host), connect: deps.host.connect },
    journals: haltOnStop(clock, deps.journals),
    runners: haltOnStop(clock, deps.runners),
    fetch: (url, request) => clock.unlessStopped(deps.fetch(url, request)),
  };
  const logAs = (message: string) => ({ onError: (err: unknown) => log.error({ err }, message) });

  const sessions: SessionRegistry = new SessionRegistry({
    ...outside,
    table: sessionTable(database),
    prepareLaunch: (session) => workdirs.restoreIfDeleted(session),
    buildLaunchSpec: async (session, options) =>
      workdirs.withSetUp(session, await agents.of(session).buildLaunchSpec(options)),
  });
  const audit = new Audit({ ...outside, sessions, ...logAs('could not write to the audit trail') });
  logSessions(sessions, log);

  const agentTable = perSessionTable(database, 'agents');
  const agents = new AgentRegistry({
    ...outside,
    sessions,
    table: agentTable,
    inboxFacts: (agent) => inbox.factsFor(agent),
  });
  const core = { ...outside, home, sessions, audit, agents, ...logAs('could not finish a background task') };

  const shells = new Shells({ ...core, isDispatchedAgent: (session) => agents.of(session).record !== undefined });
  const uploads = new Uploads({ ...core, isAwaited: (id): boolean => hub.isUploadAwaited(id) });
  const inbox: Inbox = new Inbox({
    ...core,
    uploads,
    table: messageTable(database),
    usageLimitOn: (agent) => usageLimits.holding(agent),
    isPaused: (agent) => wakeupLimits.isPaused(agent),
    beforeMessage: (agent) => turns.beforeMessage(agent),
  });
  const conversations = new Conversations({
    ...core,
    inbox,
    unfinished: unfinishedTable(core.database),
    ...logAs('could not store a conversation'),
  });
  const usageLimits = new UsageLimits({ ...core, inbox });
  const schedules = new Schedules({ ...core, inbox });
  const launchQueue = new LaunchQueue({ ...core, inbox, usageLimits });
  const rebootResume = new RebootResume({ ...core, inbox });
  const versionWarnings = new VersionWarnings(core);
  writeSummaries({ ...core, modelProgram: outside.inBundle('summary-model.js') });

  const code = { ...core, ...logAs("could not check an agent's work") };
  const repos = new Repos(database);
  const clones = new Clones(home.clones, repos);
  const worktrees = new Worktrees(code);
  const trash = new Trash({ folder: home.trash, limitBytes: () => trashLimitBytes(settings), clock, log });
  const workdirs = new SessionWorkdirs({ ...code, folder: home.worktrees, repos, worktrees, trash });
  const changeCounter = new ChangeCounter({ ...code, worktrees });
  const pulls = new PullRequests({ ...code, worktrees, changeCounter });
  const worktreeRemoval = new WorktreeRemoval({
    worktrees,
    repos,
    trash,
    commitsOnGitHub: (session) => pulls.findCommitsOnGitHub(session),
  });
  const workWatcher = new WorkWatcher({ ...code, worktrees, changeCounter, pulls });

  const checkpoints = new SessionCheckpoints({ ...code, shells, worktrees, workdirs });
  const turns: Turns = new Turns({ ...code, ...logAs('could not record a turn'), checkpoints });

  const processes = new Processes({ ...core, inbox });
  const teams = new Teams(core);
  const tickets = new Tickets({ ...core, inbox, teams });
  const asks = new Asks({ ...core, inbox });
  const wakeupLimits = new WakeupLimits({ ...core, inbox, asks });

  const devices = new Devices(core);
  const pairings = new Pairings(core);
  const authority = new Authority(core);
  const presence = new Presence(core);
  const shares = new Shares({ ...core, inbox });
  const proposals = new Proposals(core);

  const unread = new UnreadState(core);
  const viewSources = {
    ...{ ...core, shells, inbox, usageLimits, schedules, versionWarnings },
    ...{ workdirs, worktrees, pulls, processes, teams, asks, presence, shares, proposals, unread },
  };
  const directory: Directory = new Directory({ ...viewSources, isMuted: (session) => localSubjects.isMuted(session) });

  const push = new Push(core);
  const webhook = new Webhook(core);
  const hubs = new ConnectedHubs(core);
  const sender = new NotificationSender({ ...core, hubs, channels: () => [...push.channels(), ...webhook.channels()] });
  const notifier = new Notifier({ ...core, sender });
  const localSubjects = new LocalSubjects({ ...viewSources, directory, notifier, sender, hubs });
  const alerts = new Alerts({ sender, log });

  const rewinds = new Rewinds({ ...viewSources, conversations, changeCounter, checkpoints, turns });

  const capacity = new Capacity({ ...core, launchQueue, usageLimits });

  const ownServices = {
    ...{ ...viewSources, agentTable, uploads, conversations, launchQueue },
    ...{ repos, clones, trash, changeCounter, worktreeRemoval, workWatcher, tickets },
    ...{ checkpoints, turns, rewinds, capacity },
    ...{ devices, pairings, authority, directory, push, sender, notifier, localSubjects, alerts, hubs },
  };
  const hub = createHub(ownServices);
  const services = { ...ownServices, ...hub };

  const { startMoves, ...moving } = createMoves({ ...services, ...logAs('could not finish a step of a move') });

  usageLimits.on('reached', (limit) => log.warn(limit, 'usage limit reached'));
  shares.on('expired', (share) => cancelGuestMessages(services, share));
  teams.on('limit-reached', (session, text) => {
    unread.setUnseen(session, true);
    void sender.send(limitNotification(session, text));
  });

  return {
    ...services,
    ...moving,

    /** Takes over the sessions that an earlier server left. Afterwards their states are known. */
    async recover(): Promise<void> {
      shares.recover();
      const connected = sessions.recover();
      rewinds.recover(connected);
      await connected;
      rebootResume.markLost();
      await Promise.all([agents.recover(), shells.recover()]);
      turns.recover();
      inbox.recover();
      usageLimits.recover();
      await recoverArchiving(services);
    },

    /** Starts what acts by itself. Call this once the server listens, since much of it can start an agent. */
    start(): void {
      sender.resume();
      conversations.start();
      processes.recover();
      keepCoordinatorsInformed(services);
      reportStalls(services);
      localSubjects.start();
      hub.startHub();
      schedules.start();
      startMoves();
      stopIdleAgents(services);
      // The agents that were running before a reboot go ahead of those that were queued.
      void rebootResume.start().then(() => launchQueue.start());
    },

    /** Afterwards the services do nothing more. Sessions and background processes keep running. */
    stop(): void {
      clock.stop();
      hub.stopHub();
      sessions.disconnect();
      deps.runners.disconnect();
    },
  };
}
