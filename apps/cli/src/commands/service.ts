import { findHome } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { Argument, type Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { enclosingSession, refuseAgents } from '../server/identity.ts';
import { localServer } from '../server/local.ts';

const KINDS = ['systemd', 'launchd'] as const;
const OWN_KIND = process.platform === 'darwin' ? 'launchd' : 'systemd';

async function load(kind: (typeof KINDS)[number] = OWN_KIND) {
  const [{ MANAGERS }, install] = await Promise.all([
    import('../service/managers.ts'),
    import('../service/install.ts'),
  ]);
  return { ...install, manager: MANAGERS[kind], home: findHome() };
}

export function serviceCommand(program: Command): void {
  const service = program.command('service').description('start the server at boot, with systemd or launchd');
  jsonCommand(service, 'install', 'install the service and start it; sessions go on').action(
    async (flags: JsonFlag) => {
      const { installService, manager, home } = await load();
      if (enclosingSession(home))
        throw new RoamError('refused', 'The service cannot be installed from inside a session.', 'Run this outside.');
      const installed = await installService(manager, home);
      const { url } = await localServer(home).api('GET /server');
      report(
        flags,
        { ...installed, url },
        `Installed ${installed.path}. roam is running at ${url}.`,
        ...installed.notes,
      );
    },
  );
  jsonCommand(service, 'uninstall', 'stop the service and remove it; sessions go on').action(
    async (flags: JsonFlag) => {
      const { uninstallService, manager, home } = await load();
      refuseAgents(home, 'Remove the service');
      const removed = uninstallService(manager, home);
      const done = `Removed ${removed.path}. Sessions go on, and the next command starts a server.`;
      report(flags, removed, removed.wasInstalled ? done : 'No service is installed for this home.');
    },
  );
  service
    .command('print')
    .description('print the file that `install` writes')
    .addArgument(new Argument('[manager]', "this system's by default").choices(KINDS))
    .action(async (kind?: (typeof KINDS)[number]) => {
      const { serviceFor, manager, home } = await load(kind);
      process.stdout.write(manager.define(serviceFor(home)));
    });
}
