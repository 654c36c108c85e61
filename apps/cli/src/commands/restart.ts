import { findHome } from '@roam/home/home';
import { networkVariables } from '@roam/home/network-variables';
import { type AddressChoice, holdingKeeper, relaunchServer } from '@roam/home/server-launch';
import { findServerProcess } from '@roam/home/server-probe';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { withAddressFlags } from '../arguments/address-flags.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { enclosingSession } from '../server/identity.ts';
import { addressChoice, ensureServer, localServer, noteLogin, stopServer } from '../server/local.ts';

/** How long to wait for the old server's address, which is needed only if the new one cannot be had. */
const ADDRESS_MS = 3000;

export function restartCommand(program: Command): void {
  withAddressFlags(jsonCommand(program, 'restart', 'restart the server; sessions go on')).action(
    async (flags: AddressChoice & JsonFlag) => {
      const home = findHome();
      noteLogin(home);
      // A mistake in the settings is found while the old server still runs.
      const { parseAddress, readConfig } = await import('@roam/home/config');
      parseAddress(addressChoice(flags));
      readConfig(home);

      // From inside a session the server starts its own successor, at the same address, so the person is not cut off.
      const isInside = enclosingSession(home) !== undefined;
      if (isInside && (flags.host ?? flags.port ?? flags.publicUrl) !== undefined) {
        throw new RoamError(
          'refused',
          "The server's address cannot be changed by flags from inside a session.",
          'Run this outside, or edit config.toml first.',
        );
      }
      // The new server keeps the old one's proxy and certificates, except those that this command's environment sets.
      const oldNetwork = networkVariables((await findServerProcess(home))?.env ?? {});
      Object.assign(process.env, { ...oldNetwork, ...networkVariables() });
      const before = await localServer(home)
        .api('GET /server', { signal: AbortSignal.timeout(ADDRESS_MS) })
        .catch(() => undefined);
      await holdingKeeper(home, async () => {
        await stopServer(home, { restart: isInside });
        if (before && !isInside) await relaunchServer(process.argv[1] ?? '', home, addressChoice(flags), before);
        await ensureServer(home, flags);
      });
      const server = await localServer(home).api('GET /server');
      report(flags, server, `roam is running at ${server.url}.`);
    },
  );
}
