// Starts and stops roam's service with systemd or launchd.

import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isLingering } from '@roam/home/systemd';
import { RoamError } from '@roam/protocol/errors';
import { launchdJob, type Service, systemdUnit } from './definitions.ts';

export interface ServiceManager {
  define(service: Service): string;
  definitionPath(name: string): string;
  /** Throws if this service manager is not available. */
  check(): void;
  /** Starts or restarts the service, and enables it at boot. Returns notes on what the user still has to do. */
  start(name: string, path: string): string[];
  stop(name: string): void;
}

/** Runs a program. Returns the reason if it failed, and otherwise undefined. */
function tryRun(program: string, ...args: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim().split('\n')[0] ?? '').replace(/\.$/, '');
}

function runOrThrow(remedy: string, program: string, ...args: string[]): void {
  const failure = tryRun(program, ...args);
  if (failure !== undefined)
    throw new RoamError('launch-failed', `\`${program} ${args.join(' ')}\` failed: ${failure}.`, remedy);
}

const NO_SYSTEMD =
  'Log in as this user over SSH, not with su or sudo. Without systemd, have any supervisor run `roam serve --service`.';

const systemd: ServiceManager = {
  define: systemdUnit,
  definitionPath: (name) =>
    join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user', `${name}.service`),
  check: () => runOrThrow(NO_SYSTEMD, 'systemctl', '--user', 'show-environment'),
  start(name) {
    if (!isLingering()) tryRun('loginctl', '--no-ask-password', 'enable-linger');
    const remedy = `\`journalctl --user -u ${name}\` says more.`;
    for (const words of [['daemon-reload'], ['enable', name], ['restart', name]])
      runOrThrow(remedy, 'systemctl', '--user', ...words);
    return isLingering() ? [] : ['Run `sudo loginctl enable-linger $USER`, or your last logout ends every session.'];
  },
  stop: (name) => runOrThrow(NO_SYSTEMD, 'systemctl', '--user', 'disable', '--now', name),
};

const domain = () => `gui/${process.getuid?.()}`;
const NO_DESKTOP = 'Log in at the Mac itself first. Without a desktop, use `roam up`.';

const launchd: ServiceManager = {
  define: launchdJob,
  definitionPath: (name) => join(homedir(), 'Library/LaunchAgents', `${name}.plist`),
  check: () => runOrThrow(NO_DESKTOP, 'launchctl', 'print', domain()),
  start(name, path) {
    this.stop(name);
    // launchd takes a moment to unload a job.
    for (let tries = 0; tries < 30 && tryRun('launchctl', 'print', `${domain()}/${name}`) === undefined; tries++)
      spawnSync('sleep', ['1']);
    runOrThrow('Try again in a moment.', 'launchctl', 'bootstrap', domain(), path);
    return ["It runs while you are logged in at the Mac's desktop, so lock the screen rather than log out."];
  },
  stop(name) {
    tryRun('launchctl', 'bootout', `${domain()}/${name}`);
  },
};

export const SERVICE_MANAGERS = { systemd, launchd };
