import { findHome } from '@roam/home/home';
import type { AddressChoice } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../print.ts';
import { addressChoice, ensureServer, isUp, localServer, noteLogin } from '../server/local.ts';
import { withAddressFlags } from './address-flags.ts';

export function upCommand(program: Command): void {
  withAddressFlags(jsonCommand(program, 'up', 'start the server in the background')).action(
    async (flags: AddressChoice & JsonFlag) => {
      const home = findHome();
      noteLogin(home);
      const wasUp = await isUp(home);
      await ensureServer(home, flags);
      const server = await localServer(home).api('GET /server');

      const { parseAddress } = await import('@roam/home/config');
      const { host = server.host, port = 0, publicUrl } = parseAddress(addressChoice(flags));
      const isAsAsked =
        host === server.host && [0, server.port].includes(port) && (!publicUrl || publicUrl === server.url);
      if (wasUp && !isAsAsked) {
        throw new RoamError(
          'already-running',
          `The server is already running at ${server.url}.`,
          '`roam restart` moves it to the address that you asked for; sessions go on.',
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
