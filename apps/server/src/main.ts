// The server's entry point. It deals with the process: the home's lock, signals and the exit.

import { fileURLToPath } from 'node:url';
import { parseAddress, readConfig } from '@roam/home/config';
import { createHome } from '@roam/home/home';
import { relaunchServer, type Serve } from '@roam/home/server-launch';
import { PRIVATE_UMASK } from '@roam/home/umask';
import { RoamError } from '@roam/protocol/errors';
import { createServer } from './create-server.ts';
import { refuseUnfinishedRestore } from './ops/recovery/unfinished-restore.ts';
import { Clock, SYSTEM_TIME } from './platform/clock.ts';
import { lockHome } from './platform/database/home-lock.ts';
import { openLog } from './platform/log.ts';

export const serve: Serve = (home, requestedAddress) =>
  run(home, requestedAddress).catch((error) =>
    error instanceof RoamError ? { error: error.toJSON() } : Promise.reject(error),
  );

const run: Serve = async (home, requestedAddress) => {
  const program = process.argv[1] ?? '';
  const address = parseAddress(requestedAddress);
  const config = readConfig(home);
  process.umask(PRIVATE_UMASK);
  createHome(home);
  process.chdir(home.root);
  const lock = lockHome(home);
  refuseUnfinishedRestore(home);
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
  // SIGINT and SIGTERM are handled only the first time, so a second Ctrl+C kills the server immediately. SIGHUP is
  // handled every time, because one hang-up can send several.
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => shutDown());
  process.on('SIGHUP', () => shutDown());
  process.on('unhandledRejection', (err) => log.error({ err }, 'unexpected failure'));
  return {};
};
