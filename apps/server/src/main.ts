// The server's entry point: it wires the capabilities together, listens, and stops.

import { hostname } from 'node:os';
import { setTimeout as delay } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { allProfiles } from '@roam/agents/profiles';
import { historyLimitBytes, parseAddress, readConfig } from '@roam/home/config';
import { createHome } from '@roam/home/home';
import { relaunchServer, type Serve } from '@roam/home/server-launch';
import { PRIVATE_UMASK } from '@roam/home/umask';
import { VERSION } from '@roam/home/version';
import { RoamError } from '@roam/protocol/errors';
import { authenticator } from './access/authenticate.ts';
import { Authority } from './access/authority.ts';
import { Devices } from './access/devices.ts';
import { keepPruned } from './actions/prune.ts';
import { Api } from './api/api.ts';
import { auditRefusals } from './api/audit-refusals.ts';
import { createApp } from './api/http-server.ts';
import { accessRoutes } from './api/routes/access.ts';
import { agentRoutes } from './api/routes/agents.ts';
import { askRoutes } from './api/routes/asks.ts';
import { attachRoutes } from './api/routes/attach.ts';
import { controlRoutes } from './api/routes/control.ts';
import { conversationRoutes } from './api/routes/conversation.ts';
import { reviewRoutes } from './api/routes/diff.ts';
import { eventRoutes } from './api/routes/events.ts';
import { healthRoutes } from './api/routes/health.ts';
import { historyRoutes } from './api/routes/history.ts';
import { inboxRoutes } from './api/routes/inbox.ts';
import { lifecycleRoutes } from './api/routes/lifecycle.ts';
import { landingRoutes } from './api/routes/merge.ts';
import { notificationRoutes } from './api/routes/notifications.ts';
import { processRoutes } from './api/routes/processes.ts';
import { proposalRoutes } from './api/routes/proposals.ts';
import { repoRoutes } from './api/routes/repos.ts';
import { sessionRoutes } from './api/routes/sessions.ts';
import { sharingRoutes } from './api/routes/sharing.ts';
import { ticketRoutes } from './api/routes/tickets.ts';
import { worktreeRoutes } from './api/routes/worktrees.ts';
import { serveWebApp } from './api/web-app.ts';
import { createCodebase } from './codebase.ts';
import { createCompany } from './company.ts';
import { HistoryThread } from './history/thread.ts';
import { localHost } from './host/holders/local-host.ts';
import { planAddress } from './ops/address/choose.ts';
import { type Location, listenLocally, listenOnNetwork } from './ops/address/listen.ts';
import { recallAddress, rememberAddress } from './ops/address/table.ts';
import { Alerts } from './ops/alerts.ts';
import { watchDisk } from './ops/disk.ts';
import { eraseEnvironmentFromOldHomes } from './ops/recovery/erase-environment.ts';
import { DatabaseGuard } from './ops/recovery/guard-database.ts';
import { openState } from './ops/recovery/open-state.ts';
import { discardDamagedOwnerKey } from './ops/recovery/owner-key.ts';
import { keepRecordCopies } from './ops/recovery/record-copies.ts';
import { checkNoRestoreWasCutOff } from './ops/recovery/unfinished-restore.ts';
import { watchHome } from './ops/recovery/watch-home.ts';
import { followUpgrades } from './ops/upgrade.ts';
import { lockHome } from './platform/home-lock.ts';
import { logSessions, openLog } from './platform/log.ts';
import { Sessions } from './sessions/session-registry.ts';
import { sessionTable } from './sessions/session-table.ts';
import { createTeamwork } from './teamwork.ts';
import { createWorkforce } from './workforce.ts';

/** A request that was on its way as the listeners closed gets its answer in this time. */
const LAST_CALL_MS = 50;

// biome-ignore format: the server, sessions and agents, their teams, their work, and the people at them
const ROUTES = [
  healthRoutes, accessRoutes, historyRoutes,
  attachRoutes, sessionRoutes, lifecycleRoutes, agentRoutes, inboxRoutes, conversationRoutes, eventRoutes,
  processRoutes, ticketRoutes, askRoutes,
  repoRoutes, worktreeRoutes, reviewRoutes, landingRoutes,
  sharingRoutes, proposalRoutes, notificationRoutes,
];

const program = process.argv[1] ?? '';
const inBundle = (name: string) => fileURLToPath(new URL(name, import.meta.url));

export const serve: Serve = (home, choice) =>
  start(home, choice).catch((error) =>
    error instanceof RoamError ? { error: error.toJSON() } : Promise.reject(error),
  );

const start: Serve = async (home, choice) => {
  const chosen = parseAddress(choice);
  const config = readConfig(home);
  process.umask(PRIVATE_UMASK);
  createHome(home);
  process.chdir(home.root);
  const lock = lockHome(home);
  checkNoRestoreWasCutOff(home);
  const log = openLog(home.log);
  process.on('uncaughtExceptionMonitor', (err) => log.fatal({ err }, 'crashed'));
  discardDamagedOwnerKey(home);
  const { database, notice } = await openState(home, allProfiles(config.agents));
  const databaseGuard = new DatabaseGuard(database);

  const plan = planAddress(
    chosen,
    { host: config.host, port: config.port, publicUrl: config.public_url },
    recallAddress(database),
  );
  const location: Location = { host: plan.host, port: 0, publicUrl: plan.publicUrl, url: '' };

  const history = new HistoryThread(inBundle('history.js'));
  const host = localHost({ home, holderProgram: inBundle('holder.cjs'), history, log });
  const baseUrl = () => location.url;
  const sessions = new Sessions({
    host,
    table: sessionTable(database),
    log,
    homeRoot: home.root,
    historyLimitBytes: historyLimitBytes(config),
    baseUrl,
  });
  const parts = { home, config, database, sessions, host, log, inBundle };
  const restoreRecordCopies = keepRecordCopies(parts, (err) =>
    log.error({ err }, "could not copy a session's records"),
  );
  sessions.on('removed', (id) => {
    // The database's log still has the removed session's environment.
    databaseGuard.emptyLog();
    eraseEnvironmentFromOldHomes(home, id, (err) => log.error({ err, session: id }, 'could not erase an environment'));
  });
  const workforce = createWorkforce(parts);
  const codebase = createCodebase(parts, workforce);
  const company = createCompany(parts, workforce, baseUrl);
  const teamwork = createTeamwork(parts, workforce, company);
  const alerts = new Alerts(company.delivery, log);
  logSessions(sessions, log);
  const devices = new Devices(database);
  const capabilities = { ...parts, ...workforce, ...codebase, ...company, ...teamwork, location, alerts, devices };
  const { occupants, starter, shares, notifier } = capabilities;
  const authority = new Authority(sessions, (id) => occupants.get(id)?.record?.ancestors ?? []);

  const app = await createApp(log, { host: plan.host, publicUrl: plan.publicUrl, machineName: hostname() });
  const api = new Api(
    app,
    authenticator(home.ownerKey, {
      devices,
      agent: (id) => occupants.get(id),
      guest: (token) => shares.withToken(token),
    }),
    authority,
    parts,
  );
  api.onFailure = auditRefusals(company.audit, sessions);
  devices.on('revoked', (id) => api.revoke(id));
  sessions.onEach((session) => session.on('ended', () => api.revoke(session.id)));
  controlRoutes(api, { ...capabilities, version: VERSION, checkRestart: () => readConfig(home), shutDown });
  for (const add of ROUTES) add(api, capabilities, authority);
  await serveWebApp(app, inBundle('web'));
  shares.recover();
  await Promise.all([app.ready(), workforce.recover(), codebase.recover()]);

  Object.assign(location, await listenOnNetwork(app, plan));
  rememberAddress(database, plan.remember(location.port));
  let local = await listenLocally(app);
  log.info({ version: VERSION, host: location.host, port: location.port }, 'listening');
  capabilities.delivery.resume();
  teamwork.open();
  notifier.start();
  void starter.open();
  void codebase.catchUp().then(() => keepPruned(capabilities, log));
  watchDisk(capabilities);
  void followUpgrades({ ...capabilities, program, isBusy: () => api.isBusy, restart: () => shutDown(true) });

  if (notice) alerts.raise('database', notice);
  let isStopping = false;
  watchHome({
    ...{ home, log, lock, databaseGuard, restoreRecordCopies },
    isStopping: () => isStopping,
    restart: () => shutDown(true),
    async listenAgain() {
      local.close();
      local = await listenLocally(app);
    },
  });

  // Nothing needs saving, as the server may be killed at any moment. A clean stop only lets requests finish.
  async function shutDown(restart = false): Promise<void> {
    if (isStopping) return;
    isStopping = true;
    log.info({ restart }, 'stopping');
    await api.drain();
    app.server.close();
    local.close();
    await delay(LAST_CALL_MS);
    try {
      databaseGuard.close();
    } catch (err) {
      log.error({ err }, 'could not close the database');
    }
    lock.release();
    try {
      if (restart) await relaunchServer(program, home, {}, location);
    } catch (err) {
      log.error({ err }, 'could not restart');
      process.exit(1);
    }
    process.exit(0);
  }
  // A second Ctrl+C ends it at once, but one hang-up can come as several signals.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => shutDown());
  process.on('SIGHUP', () => shutDown());
  process.on('unhandledRejection', (err) => log.error({ err }, 'unexpected failure'));

  return {};
};
