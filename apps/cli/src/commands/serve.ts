import { closeSync, writeSync } from 'node:fs';
import { findHome, type Home } from '@roam/home/home';
import type { RequestedAddress, Serve } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import { type Command, Option } from 'commander';
import { addAddressFlags } from '../arguments/address-flags.ts';
import { withAdmin } from '../server/admin.ts';
import { enclosingSession } from '../server/identity.ts';
import { localServer, requestedAddress } from '../server/local.ts';

/** The process that started the server reads the result of the start from this descriptor. */
const REPORT_DESCRIPTOR = 3;

interface Flags extends RequestedAddress {
  service?: boolean;
  background?: boolean;
  check?: boolean;
}

async function runServer(home: Home, choice: RequestedAddress): Promise<void> {
  const { serve }: { serve: Serve } = await import(new URL('server.mjs', import.meta.url).href);
  const report = await serve(home, choice);
  try {
    writeSync(REPORT_DESCRIPTOR, JSON.stringify(report));
    closeSync(REPORT_DESCRIPTOR);
  } catch {
    // The process that started the server has gone. Keep serving anyway.
  }
  if (report.error) process.exit(1);
}

async function printWelcome(home: Home): Promise<void> {
  const { api } = localServer(home);
  process.stdout.write(
    `roam is serving at ${(await api('GET /server')).url}. Ctrl+C stops the server; sessions keep running.\n`,
  );
  // Output that is not a terminal may go to a log, so do not print a pairing secret there.
  if (!process.stdout.isTTY) {
    process.stdout.write('Run `roam pair` to let a browser in.\n');
    return;
  }
  const { printPairing } = await import('../output/pairing-text.ts');
  process.stdout.write('\n');
  printPairing(await api('POST /pairings'));
}

export function serveCommand(program: Command): void {
  addAddressFlags(program.command('serve').description('run the server in the foreground'))
    .option(
      '--service',
      'for a service manager or a container: restart the server after a crash, and keep running after `roam down`',
    )
    .addOption(new Option('--background').hideHelp())
    .addOption(new Option('--check').hideHelp())
    .action(async (flags: Flags) => {
      const home = findHome();
      // Before an upgrade, every released server runs the new version with --check, so this flag must stay.
      if (flags.check) return withAdmin(({ checkReady }) => checkReady(home));
      if (enclosingSession(home)) {
        throw new RoamError(
          'refused',
          'The server cannot run inside one of its own sessions.',
          'Run `roam serve` outside any session.',
        );
      }
      if (flags.background) return runServer(home, requestedAddress(flags));

      const { Keeper } = await import('../keeper/keeper.ts');
      await new Keeper(home, requestedAddress(flags), flags.service === true).open();
      if (flags.service) process.stdout.write('roam is running as a service. Run `roam pair` to pair a browser.\n');
      else await printWelcome(home);
    });
}
