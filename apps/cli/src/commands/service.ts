import { findHome } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { Argument, type Command } from 'commander';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { enclosingSession, refuseAgents } from '../server/identity.ts';
import { localServer } from '../server/local.ts';

const KINDS = ['systemd', 'launchd'] as const;
const SYSTEM_KIND = process.platform === 'darwin' ? 'launchd' : 'systemd';

async function load(kind: (typeof KINDS)[number] = SYSTEM_KIND) {
  const [{ SERVICE_MANAGERS }, install] = await Promise.all([
    import('../service/managers.ts'),
    import('../service/install.ts'),
  ]);
  return { ...install, manager: SERVICE_MANAGERS[kind], home: findHome() };
}

export function serviceCommand(program: Command): void {
  const service = program.command('service').description('start the server at boot, with systemd or launchd');
  addJsonCommand(service, 'install', 'install the service and start it; sessions keep running').action(
    async (flags: JsonFlag) => {
      const { installService, manager, home } = await load();
      if (enclosingSession(home))
        throw new RoamError(
          'refused',
          'The service cannot be installed from inside a session.',
          'Run this command outside any session.',
        );
      const installed = await installService(manager, home);
      const { url } = await localServer(home).api('GET /server');
      printResult(
        flags,
        { ...installed, url },
        `Installed ${installed.path}. roam is running at ${url}.`,
        ...installed.notes,
      );
    },
  );
  addJsonCommand(service, 'uninstall', 'stop the service and remove it; sessions keep running').action(
    async (flags: JsonFlag) => {
      const { uninstallService, manager, home } = await load();
      refuseAgents(home, 'Remove the service');
      const removed = uninstallService(manager, home);
      const done = `Removed ${removed.path}. Sessions keep running, and the next command starts a server.`;
      printResult(flags, removed, removed.wasInstalled ? done : 'No service is installed for this home.');
    },
  );
  service
    .command('print')
    .description('print the file that `install` writes')
    .addArgument(new Argument('[manager]', "the service manager (this system's by default)").choices(KINDS))
    .action(async (kind?: (typeof KINDS)[number]) => {
      const { describeService, manager, home } = await load(kind);
      process.stdout.write(manager.define(describeService(home)));
    });
}
