// All wiring of the server. `createServices` builds what runs sessions, `createApi` adds the routes, and `createServer`
// adds the listeners and the care of the home. A service takes what it needs from one `deps` object.

import { hostname } from 'node:os';
import type { Address, Config } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { authenticator } from './access/authenticate.ts';
import { Authority } from './access/authority.ts';
import { Devices } from './access/devices.ts';
import { Pairings } from './access/pairings.ts';
import { Presence } from './access/presence.ts';
import { Proposals } from './access/proposals.ts';
import { Shares } from './access/shares.ts';
import { cancelGuestMessages } from './actions/revoke-share.ts';
import { AgentRegistry } from './agents/agent-registry.ts';
import { writeAgentScripts } from './agents/hook-files.ts';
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
import { Api } from './api/api.ts';
import { auditRefusals } from './api/audit-refusals.ts';
import { createHttpServer } from './api/http-server.ts';
import type { KnownNames } from './api/origin.ts';
import { accessRoutes } from './api/routes/access.ts';
import { agentRoutes } from './api/routes/agents.ts';
import { askRoutes } from './api/routes/asks.ts';
import { attachRoutes } from './api/routes/attach.ts';
import { conversationRoutes } from './api/routes/conversation.ts';
import { diffRoutes } from './api/routes/diff.ts';
import { eventRoutes } from './api/routes/events.ts';
import { historyRoutes } from './api/routes/history.ts';
import { inboxRoutes } from './api/routes/inbox.ts';
import { mergeRoutes } from './api/routes/merge.ts';
import { notificationRoutes } from './api/routes/notifications.ts';
import { processRoutes } from './api/routes/processes.ts';
import { proposalRoutes } from './api/routes/proposals.ts';
import { repoRoutes } from './api/routes/repos.ts';
import { serverRoutes } from './api/routes/server.ts';
import { sessionRoutes } from './api/routes/sessions.ts';
import { sharingRoutes } from './api/routes/sharing.ts';
import { ticketRoutes } from './api/routes/tickets.ts';
import { trashRoutes } from './api/routes/trash.ts';
import { worktreeRoutes } from './api/routes/worktrees.ts';
import { serveWebApp } from './api/web-app.ts';
import { ChangeCounter } from './code/diff/change-counter.ts';
import { PullRequests } from './code/pull-requests/pull-requests.ts';
import { Clones } from './code/repos/clones.ts';
import { Repos } from './code/repos/repos.ts';
import { removeUnfinishedWork } from './code/unfinished-work.ts';
import { WorkWatcher } from './code/work-watcher.ts';
import { WorktreeRemoval } from './code/worktrees/removal.ts';
import { SessionWorkdirs } from './code/worktrees/session-workdirs.ts';
import { trashLimitBytes } from './code/worktrees/trash/limit.ts';
import { Trash } from './code/worktrees/trash/trash.ts';
import { Worktrees } from './code/worktrees/worktrees.ts';
import { type Journals, localJournals } from './history/journals.ts';
import { HistoryThread } from './history/thread.ts';
import type { Host } from './host/host.ts';
import { localHost } from './host/local-host.ts';
import { localRunners, type Runners } from './host/runners.ts';
import { keepCoordinatorsInformed } from './notifications/coordinator-news.ts';
import { Notifier } from './notifications/notifier.ts';
import { Push } from './notifications/push.ts';
import { NotificationSender } from './notifications/sender.ts';
import { reportStalls } from './notifications/stalls.ts';
import { limitNotification } from './notifications/texts.ts';
import { Webhook } from './notifications/webhook.ts';
import { planAddress } from './ops/address/choose.ts';
import { listenLocally, listenOnNetwork, type ServerLocation } from './ops/address/listen.ts';
import { readLastAddress, saveLastAddress } from './ops/address/table.ts';
import { Alerts } from './ops/alerts.ts';
import { pruneHourly } from './ops/auto-prune.ts';
import { watchDisk } from './ops/disk.ts';
import { collectMetrics } from './ops/metrics.ts';
import { DatabaseGuard } from './ops/recovery/database-guard.ts';
import { eraseEnvironmentFromOldHomes } from './ops/recovery/erase-environment.ts';
import { openAndRepairDatabase } from './ops/recovery/open-and-repair.ts';
import { discardDamagedOwnerKey } from './ops/recovery/owner-key.ts';
import { keepRecordCopies } from './ops/recovery/record-copies.ts';
import { watchHome } from './ops/recovery/watch-home.ts';
import { followUpgrades } from './ops/upgrade.ts';
import type { Clock } from './platform/clock.ts';
import type { Database } from './platform/database/database.ts';
import type { HomeLock } from './platform/database/home-lock.ts';
import { perSessionTable } from './platform/database/tables.ts';
import { haltOnStop } from './platform/halt-on-stop.ts';
import type { Logger } from './platform/log.ts';
import { outboundFetch } from './platform/outbound/fetch.ts';
import { Settings } from './platform/settings.ts';
import { Audit } from './sessions/audit.ts';
import { logSessions } from './sessions/session-log.ts';
import { SessionRegistry } from './sessions/session-registry.ts';
import { sessionTable } from './sessions/session-table.ts';
import { Asks } from './teams/asks.ts';
import { Processes } from './teams/processes/processes.ts';
import { Teams } from './teams/teams.ts';
import { Tickets } from './teams/tickets.ts';
import { WakeupLimits } from './teams/wakeup-limits.ts';
import { Directory } from './view/directory.ts';
import { UnreadState } from './view/unread-state.ts';

/** Everything outside the server that its services use. Tests pass fakes for the last five. */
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

  const uploads = new Uploads(core);
  const inbox: Inbox = new Inbox({
    ...core,
    uploads,
    table: messageTable(database),
    usageLimitOn: (agent) => usageLimits.holding(agent),
    isPaused: (agent) => wakeupLimits.isPaused(agent),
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
    ...{ ...core, inbox, usageLimits, schedules, versionWarnings },
    ...{ workdirs, worktrees, pulls, processes, teams, asks, presence, shares, proposals, unread },
  };
  const directory: Directory = new Directory({ ...viewSources, isMuted: (session) => notifier.isMuted(session) });

  const push = new Push(core);
  const webhook = new Webhook(core);
  const sender = new NotificationSender({ ...core, channels: () => [...push.channels(), ...webhook.channels()] });
  const notifier = new Notifier({ ...viewSources, directory, sender });
  const alerts = new Alerts({ sender, log });

  const services = {
    ...{ ...viewSources, agentTable, uploads, launchQueue },
    ...{ repos, clones, trash, changeCounter, worktreeRemoval, workWatcher, tickets },
    ...{ devices, pairings, authority, directory, push, sender, notifier, alerts },
  };

  usageLimits.on('reached', (limit) => log.warn(limit, 'usage limit reached'));
  shares.on('expired', (share) => cancelGuestMessages(services, share));
  teams.on('limit-reached', (session, text) => {
    unread.setUnseen(session, true);
    void sender.send(limitNotification(session, text));
  });

  return {
    ...services,

    /** Takes over the sessions that an earlier server left. Afterwards their states are known. */
    async recover(): Promise<void> {
      shares.recover();
      await sessions.recover();
      rebootResume.markLost();
      await agents.recover();
      inbox.recover();
      usageLimits.recover();
    },

    /** Starts what acts by itself. Call this once the server listens, since much of it can start an agent. */
    start(): void {
      sender.resume();
      processes.recover();
      keepCoordinatorsInformed(services);
      reportStalls(services);
      notifier.start();
      schedules.start();
      stopIdleAgents(services);
      // The agents that were running before a reboot go ahead of those that were queued.
      void rebootResume.start().then(() => launchQueue.start());
    },

    /** Afterwards the services do nothing more. Sessions and background processes keep running. */
    stop(): void {
      clock.stop();
      sessions.disconnect();
      deps.runners.disconnect();
    },
  };
}

// biome-ignore format: grouped by the folder that does the work
const ROUTES = [
  serverRoutes, historyRoutes, sessionRoutes, attachRoutes, eventRoutes,
  agentRoutes, inboxRoutes, conversationRoutes,
  repoRoutes, worktreeRoutes, trashRoutes, diffRoutes, mergeRoutes,
  processRoutes, ticketRoutes, askRoutes,
  accessRoutes, sharingRoutes, proposalRoutes, notificationRoutes,
];

interface ApiOptions {
  names: KnownNames;
  address(): ServerLocation;
  shutDown(restart: boolean): void;
}

/** Builds the API with all of its routes. It does not listen yet. */
export async function createApi(services: ReturnType<typeof createServices>, { names, ...options }: ApiOptions) {
  const { sessions, agents, devices, shares, log } = services;
  const api = new Api(await createHttpServer(log, names), {
    ...services,
    authenticate: authenticator(services),
    onRequestError: auditRefusals(services),
  });
  devices.on('revoked', (id) => api.revoke(id));
  shares.on('ended', ({ id }) => api.revoke(id));
  sessions.on('changed', (session) => {
    if (!agents.of(session).isTokenValid) api.revoke(session.id);
  });
  const routeDeps = { ...services, ...options, readMetrics: collectMetrics(api, services) };
  for (const addRoutes of ROUTES) addRoutes(api, routeDeps);
  return api;
}

export interface ServerDeps {
  home: Home;
  config: Config;
  /** The address that flags or variables ask for. */
  address: Address;
  /** The caller holds this lock, and its working folder is the home. */
  lock: HomeLock;
  clock: Clock;
  log: Logger;
  /** The path by which roam was run. */
  program: string;
  inBundle(name: string): string;
  /** Called when the server wants to end: because a client asked, or for an upgrade or a repair. It should call `stop`. */
  shutDown(restart: boolean): void;
  /** Called when the home folder is gone, or another server has taken it. Must exit the process immediately. */
  abandonHome(): never;
}

/** A request that was on its way when the listeners closed gets its response within this time. */
const LAST_RESPONSE_MS = 50;

export async function createServer({
  home,
  config,
  address,
  lock,
  clock,
  log,
  program,
  inBundle,
  shutDown,
  abandonHome,
}: ServerDeps) {
  const logAs = (message: string) => (err: unknown) => log.error({ err }, message);
  discardDamagedOwnerKey(home);
  writeAgentScripts(home, inBundle, logAs("could not write the agents' scripts"));
  const settings = new Settings(home, config);
  const { database, notice: rebuildNotice } = await openAndRepairDatabase(home, settings.profiles);
  const databaseGuard = new DatabaseGuard(database);

  const plan = planAddress(
    address,
    { host: config.host, port: config.port, publicUrl: config.public_url },
    readLastAddress(database),
  );
  let location: ServerLocation = { host: plan.host, port: 0, publicUrl: plan.publicUrl, url: '' };

  const historyThread = new HistoryThread(inBundle('history.js'));
  const services = createServices({
    ...{ settings, database, clock, log, inBundle },
    baseUrl: () => location.url,
    host: localHost({ home, holderProgram: inBundle('holder.cjs'), clock, log }),
    journals: localJournals(home, historyThread),
    runners: localRunners(home, inBundle('runner.cjs'), clock),
    fetch: outboundFetch,
  });
  const { sessions, alerts } = services;

  const restoreRecordCopies = keepRecordCopies({ ...services, onError: logAs("could not copy a session's records") });
  sessions.on('removed', ({ id }) => {
    // The removed session's environment is still in the database's log, and maybe in a home that a restore moved aside.
    databaseGuard.checkpoint();
    eraseEnvironmentFromOldHomes(home, id, logAs('could not erase an environment'));
  });

  const names = { host: plan.host, publicUrl: plan.publicUrl, machineName: hostname() };
  const api = await createApi(services, { names, shutDown, address: () => location });
  const { app } = api;
  await serveWebApp(app, inBundle('web'));

  const stopping = new AbortController();
  let localListener: { close(): void } | undefined;
  async function listenLocallyAgain(): Promise<void> {
    localListener?.close();
    localListener = await listenLocally(app);
  }

  return {
    /** Resolves once the server listens. */
    async start(): Promise<ServerLocation> {
      await Promise.all([app.ready(), services.recover(), services.uploads.start(), removeUnfinishedWork(services)]);
      location = await listenOnNetwork(app, plan);
      saveLastAddress(database, plan.remember(location.port));
      await listenLocallyAgain();
      log.info({ version: VERSION, host: location.host, port: location.port }, 'listening');

      services.start();
      void services.workWatcher.catchUp().then(() => pruneHourly(services));
      const restart = () => shutDown(true);
      watchDisk(services);
      void followUpgrades({ ...services, program, restart, isBusy: () => api.isBusy });
      watchHome({
        ...{ ...services, lock, databaseGuard, restoreRecordCopies, restart, abandonHome },
        stopping: stopping.signal,
        listenAgain: listenLocallyAgain,
      });
      if (rebuildNotice) alerts.raise('database', rebuildNotice);
      return location;
    },

    /** Lets requests finish, and then closes everything. Nothing has to be saved, since a server may be killed at any moment. */
    async stop(): Promise<void> {
      stopping.abort();
      await api.drain();
      app.server.close();
      localListener?.close();
      await clock.sleep(LAST_RESPONSE_MS);

      api.close();
      app.server.closeAllConnections();
      services.stop();
      try {
        databaseGuard.close();
      } catch (err) {
        log.error({ err }, 'could not close the database');
      }
      await historyThread.stop();
    },
  };
}
