import { findHome } from '@roam/home/home';
import type { AddressChoice } from '@roam/home/server-launch';
import { examineServer, unresponsiveError } from '@roam/home/server-probe';
import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { withAddressFlags } from '../arguments/address-flags.ts';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { addressChoice, ensureServer, killHungServer, localServer, noteLogin, PATIENCE_MS } from '../server/local.ts';

export function upCommand(program: Command): void {
  withAddressFlags(jsonCommand(program, 'up', 'start the server in the background')).action(
    async (flags: AddressChoice & JsonFlag) => {
      const home = findHome();
      noteLogin(home);
      const before = await examineServer(home, PATIENCE_MS);
      const wasUp = before.is === 'answering';
      if (before.is === 'unresponsive') {
        // Only a suspended server is sure to be doing no work. One with no socket may be starting, and is waited for.
        if (before.process?.state === 'stopped') await killHungServer(home, before.process);
        else if (before.hasSocket) throw unresponsiveError(before.process);
      }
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
