// The server's entry point. It deals with the process: the home's lock, signals and the exit. app.ts builds the server.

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

export const serve: Serve = (home, requestedAddress) =>
  run(home, requestedAddress).catch((error) => (error instanceof RoamError ? { error: error.toJSON() } : Promise.reject(error)));

const run: Serve = async (home, requestedAddress) => {
  const program = process.argv[1] ?? '';
  const address = parseAddress(requestedAddress);
  const config = readConfig(home);
  process.umask(PRIVATE_UMASK);
  createHome(home);
  process.chdir(home.root);
  const lock = lockHome(home);
  checkNoRestoreWasCutOff(home);
  const log = openLog(home.log);
  process.on('uncaughtExceptionMonitor', (err) => log.fatal({ err }, 'crashed'));

  const server = await createServer({
    ...{ home, config, address, lock, log, program },
    clock: new Clock(SYSTEM_TIME),
    inBundle: (name) => fileURLToPath(new URL(name, import.meta.url)),
    shutDown,
    abandonHome: () => process.exit(0),
  });
  const started = server.start();

  let isStopping = false;
  async function shutDown(restart = false): Promise<void> {
    if (isStopping) return;
    isStopping = true;
    log.info({ restart }, 'stopping');
    const location = await started;
    await server.stop();
    lock.release();
    try {
      if (restart) await relaunchServer(program, home, {}, location);
    } catch (err) {
      log.error({ err }, 'could not restart');
      process.exit(1);
    }
    process.exit(0);
  }

  await started;
  // With `once`, a second Ctrl+C ends the server at once. One hang-up can send several SIGHUPs, so those are all handled.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => shutDown());
  process.on('SIGHUP', () => shutDown());
  process.on('unhandledRejection', (err) => log.error({ err }, 'unexpected failure'));
  return {};
};
