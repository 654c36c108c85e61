import { findHome } from '@roam/home/home';
import { networkVariables } from '@roam/home/network-variables';
import { type RequestedAddress, relaunchServer, withKeeperPaused } from '@roam/home/server-launch';
import { findServerProcess } from '@roam/home/server-probe';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { addAddressFlags } from '../arguments/address-flags.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { enclosingSession } from '../server/identity.ts';
import { ensureServer, localServer, requestedAddress, stopServer, warnIfLoggedInElsewhere } from '../server/local.ts';

/**
 * How long to wait for the old server to report its address. That address is only a fallback, in case the new address
 * does not work.
 */
const ADDRESS_MS = 3000;

export function restartCommand(program: Command): void {
  addAddressFlags(addJsonCommand(program, 'restart', 'restart the server; sessions keep running')).action(
    async (flags: RequestedAddress & JsonFlag) => {
      const home = findHome();
      warnIfLoggedInElsewhere(home);
      // Check the settings first, so that a mistake is found while the old server is still running.
      const { parseAddress, readConfig } = await import('@roam/home/config');
      parseAddress(requestedAddress(flags));
      readConfig(home);

      // Inside a session, the server restarts itself at the same address, so that the user is not disconnected.
      const isInsideSession = enclosingSession(home) !== undefined;
      if (isInsideSession && (flags.host ?? flags.port ?? flags.publicUrl) !== undefined) {
        throw new RoamError(
          'refused',
          "The server's address cannot be changed by flags from inside a session.",
          'Run this command outside any session, or edit config.toml first.',
        );
      }
      // The new server keeps the old one's proxy and certificates, except those that this command's environment sets.
      const oldNetwork = networkVariables((await findServerProcess(home))?.env ?? {});
      Object.assign(process.env, { ...oldNetwork, ...networkVariables() });
      const before = await localServer(home)
        .api('GET /server', { signal: AbortSignal.timeout(ADDRESS_MS) })
        .catch(() => undefined);
      await withKeeperPaused(home, async () => {
        await stopServer(home, { restart: isInsideSession });
        if (before && !isInsideSession)
          await relaunchServer(process.argv[1] ?? '', home, requestedAddress(flags), before);
        await ensureServer(home, flags);
      });
      const server = await localServer(home).api('GET /server');
      printResult(flags, server, `roam is running at ${server.url}.`);
    },
  );
}
