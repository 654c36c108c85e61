import { closeSync, writeSync } from 'node:fs';
import { findHome, type Home } from '@roam/home/home';
import type { AddressChoice, Serve } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import { type Command, Option } from 'commander';
import { withAddressFlags } from '../arguments/address-flags.ts';
import { withUpkeep } from '../server/admin.ts';
import { enclosingSession } from '../server/identity.ts';
import { addressChoice, localServer } from '../server/local.ts';

const LAUNCHER_DESCRIPTOR = 3;

interface Flags extends AddressChoice {
  service?: boolean;
  background?: boolean;
  check?: boolean;
}

async function beTheServer(home: Home, choice: AddressChoice): Promise<void> {
  const { serve }: { serve: Serve } = await import(new URL('server.js', import.meta.url).href);
  const report = await serve(home, choice);
  try {
    writeSync(LAUNCHER_DESCRIPTOR, JSON.stringify(report));
    closeSync(LAUNCHER_DESCRIPTOR);
  } catch {
    // It hung up, which is no reason not to serve.
  }
  if (report.error) process.exit(1);
}

async function greet(home: Home): Promise<void> {
  const { api } = localServer(home);
  process.stdout.write(
    `roam is serving at ${(await api('GET /server')).url}. Ctrl+C stops the server; sessions go on.\n`,
  );
  // Anything but a terminal may be a log, which is no place for a secret.
  if (!process.stdout.isTTY) return void process.stdout.write('Run `roam pair` to let a browser in.\n');
  const { printPairing } = await import('../output/pairing-text.ts');
  process.stdout.write('\n');
  printPairing(await api('POST /pairings'));
}

export function serveCommand(program: Command): void {
  withAddressFlags(program.command('serve').description('run the server in the foreground'))
    .option('--service', 'for a service manager or a container: stay through `roam down`, and restart it after a crash')
    .addOption(new Option('--background').hideHelp())
    .addOption(new Option('--check').hideHelp())
    .action(async (flags: Flags) => {
      const home = findHome();
      // Every released server asks this of its successor.
      if (flags.check) return withUpkeep(({ checkReady }) => checkReady(home));
      if (enclosingSession(home)) {
        throw new RoamError(
          'refused',
          'The server cannot run inside one of its own sessions.',
          'Run `roam serve` outside any session.',
        );
      }
      if (flags.background) return beTheServer(home, addressChoice(flags));

      const { Keeper } = await import('../keeper/keeper.ts');
      await new Keeper(home, addressChoice(flags), flags.service === true).open();
      if (flags.service) process.stdout.write('roam is keeping its server. `roam pair` lets a browser in.\n');
      else await greet(home);
    });
}
