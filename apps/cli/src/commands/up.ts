import { findHome } from '@roam/home/home';
import type { AddressChoice } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { ensureServer, isUp, localServer } from '../server/local.ts';
import { withAddressFlags } from './address-flags.ts';

export function upCommand(program: Command): void {
  withAddressFlags(jsonCommand(program, 'up', 'start the server in the background')).action(
    async (flags: AddressChoice & JsonFlag) => {
      const home = findHome();
      const wasUp = await isUp(home);
      await ensureServer(home, flags);
      const server = await localServer(home).api('GET /server');

      const { host = server.host, port = '0', publicUrl } = flags;
      const isAsAsked =
        host === server.host &&
        [0, server.port].includes(Number(port)) &&
        (!publicUrl || publicUrl.replace(/\/+$/, '') === server.url);
      if (wasUp && !isAsAsked) {
        throw new RoamError(
          'already-running',
          `The server is already running at ${server.url}.`,
          'Give those flags to `roam restart`; sessions go on.',
        );
      }
      report(
        flags,
        server,
        `roam is ${wasUp ? 'already ' : ''}running at ${server.url}. \`roam pair\` lets a browser in.`,
      );
    },
  );
}
