import { closeSync, writeSync } from 'node:fs';
import { findHome } from '@roam/home/home';
import type { AddressChoice, Serve, StartReport } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import { type Command, Option } from 'commander';
import { enclosingSession } from '../server/identity.ts';
import { addressChoice } from '../server/local.ts';
import { withAddressFlags } from './address-flags.ts';

const LAUNCHER_DESCRIPTOR = 3;

function tellLauncher(report: StartReport): void {
  try {
    writeSync(LAUNCHER_DESCRIPTOR, JSON.stringify(report));
    closeSync(LAUNCHER_DESCRIPTOR);
  } catch {
    // It hung up, which is no reason not to serve.
  }
}

export function serveCommand(program: Command): void {
  withAddressFlags(program.command('serve').description('run the server in the foreground'))
    .addOption(new Option('--background').hideHelp())
    .action(async (flags: AddressChoice & { background?: boolean }) => {
      const home = findHome();
      if (enclosingSession(home)) {
        throw new RoamError(
          'refused',
          'The server cannot run inside one of its own sessions.',
          'Run `roam serve` outside any session.',
        );
      }
      const { serve }: { serve: Serve } = await import(new URL('server.js', import.meta.url).href);
      const server = await serve(home, addressChoice(flags));
      if ('error' in server) {
        if (flags.background) tellLauncher(server);
        throw RoamError.from(server.error);
      }
      if (flags.background) return tellLauncher({});

      process.stdout.write(`roam is serving at ${server.url}. Ctrl+C stops the server; sessions go on.\n`);
      // Anything but a terminal may be a log, which is no place for a secret.
      if (!process.stdout.isTTY) return void process.stdout.write('Run `roam pair` to let a browser in.\n');
      const { printPairing } = await import('../pairing-text.ts');
      process.stdout.write('\n');
      printPairing(server.pair());
    });
}
