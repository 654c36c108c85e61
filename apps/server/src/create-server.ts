// Runs the services and the API on this machine: opens the database, listens, and watches the home folder.

import { hostname } from 'node:os';
import type { Address, Config } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { writeAgentScripts } from './agents/hook-files.ts';
import { serveWebApp } from './api/web-app.ts';
import { removeUnfinishedWork } from './code/unfinished-work.ts';
import { createApi } from './create-api.ts';
import { createServices } from './create-services.ts';
import { localJournals } from './history/journals.ts';
import { SearchThreads } from './history/search/searcher.ts';
import { HistoryThread } from './history/thread.ts';
import { localHost } from './host/local-host.ts';
import { localRunners } from './host/runners.ts';
import { planAddress } from './ops/address/choose.ts';
import { listenLocally, listenOnNetwork, type ServerLocation } from './ops/address/listen.ts';
import { readLastAddress, saveLastAddress } from './ops/address/table.ts';
import { pruneHourly } from './ops/auto-prune.ts';
import { watchDisk } from './ops/disk.ts';
import { DatabaseGuard } from './ops/recovery/database-guard.ts';
import { eraseEnvironmentFromOldHomes } from './ops/recovery/erase-environment.ts';
import { openAndRepairDatabase } from './ops/recovery/open-and-repair.ts';
import { discardDamagedOwnerKey } from './ops/recovery/owner-key.ts';
import { keepRecordCopies } from './ops/recovery/record-copies.ts';
import { watchHome } from './ops/recovery/watch-home.ts';
import { keepSearchIndexCurrent } from './ops/search-indexing.ts';
import { followUpgrades } from './ops/upgrade.ts';
import type { Clock } from './platform/clock.ts';
import type { HomeLock } from './platform/database/home-lock.ts';
import type { Logger } from './platform/log.ts';
import { outboundFetch } from './platform/outbound/fetch.ts';
import { Settings } from './platform/settings.ts';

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
  const searchThreads = new SearchThreads(home, inBundle('search.js'));
  const services = createServices({
    ...{ settings, database, clock, log, inBundle },
    baseUrl: () => location.url,
    host: localHost({ home, holderProgram: inBundle('holder.cjs'), clock, log }),
    journals: localJournals(home, historyThread),
    searcher: searchThreads,
    runners: localRunners(home, inBundle('runner.cjs'), clock),
    fetch: outboundFetch,
  });
  const { sessions, alerts } = services;
  keepSearchIndexCurrent({ ...services, searchThreads });

  const restoreRecordCopies = keepRecordCopies({ ...services, onError: logAs("could not copy a session's records") });
  function eraseOldEnvironment({ id }: { id: string }): void {
    // The session's old environment is still in the database's log, and maybe in a home that a restore moved aside.
    databaseGuard.checkpoint();
    eraseEnvironmentFromOldHomes(home, id, logAs('could not erase an environment'));
  }
  sessions.on('removed', eraseOldEnvironment).on('archived', eraseOldEnvironment);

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
      services.hubMembership.start((stream) => app.server.emit('connection', stream));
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
      await Promise.all([historyThread.stop(), searchThreads.stop()]);
    },
  };
}
