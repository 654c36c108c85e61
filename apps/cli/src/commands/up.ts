import { findHome } from '@roam/home/home';
import type { RequestedAddress } from '@roam/home/server-launch';
import { examineServer, unresponsiveError } from '@roam/home/server-probe';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addAddressFlags } from '../arguments/address-flags.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import {
  ensureServer,
  killHungServer,
  localServer,
  requestedAddress,
  SILENCE_LIMIT_MS,
  warnIfLoggedInElsewhere,
} from '../server/local.ts';

export function upCommand(program: Command): void {
  addAddressFlags(addJsonCommand(program, 'up', 'start the server in the background')).action(
    async (flags: RequestedAddress & JsonFlag) => {
      const home = findHome();
      warnIfLoggedInElsewhere(home);
      const before = await examineServer(home, SILENCE_LIMIT_MS);
      const wasUp = before.is === 'answering';
      if (before.is === 'unresponsive') {
        // Kill only a suspended server, which is certainly doing no work. A server without a socket may be starting, so
        // wait for it.
        if (before.process?.state === 'stopped') await killHungServer(home, before.process);
        else if (before.hasSocket) throw unresponsiveError(before.process);
      }
      await ensureServer(home, flags);
      const server = await localServer(home).api('GET /server');

      const { parseAddress } = await import('@roam/home/config');
      const { host = server.host, port = 0, publicUrl } = parseAddress(requestedAddress(flags));
      const hasRequestedAddress =
        host === server.host && [0, server.port].includes(port) && (!publicUrl || publicUrl === server.url);
      if (wasUp && !hasRequestedAddress) {
        throw new RoamError(
          'already-running',
          `The server is already running at ${server.url}.`,
          '`roam restart` moves it to the address that you asked for. Sessions keep running.',
        );
      }
      printResult(
        flags,
        server,
        `roam is ${wasUp ? 'already ' : ''}running at ${server.url}. \`roam pair\` lets a browser in.`,
      );
    },
  );
}
