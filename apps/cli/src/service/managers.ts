// Hands the service to this system's manager, and takes it back.

import { spawnSync } from 'node:child_process';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isLingering } from '@roam/home/systemd';
import { RoamError } from '@roam/protocol/errors';
import { launchdJob, type Service, systemdUnit } from './definitions.ts';

export interface Manager {
  define(service: Service): string;
  pathOf(name: string): string;
  /** Throws if there is none to ask. */
  check(): void;
  /** Starts it afresh, and at each boot. Gives what is left for the person to do. */
  start(name: string, path: string): string[];
  stop(name: string): void;
}

/** Gives what went wrong, or nothing. */
function failureOf(program: string, ...args: string[]): string | undefined {
  const { status, stderr, error } = spawnSync(program, args, { encoding: 'utf8' });
  return status === 0 ? undefined : (error?.message ?? stderr.trim().split('\n')[0] ?? '').replace(/\.$/, '');
}

function must(remedy: string, program: string, ...args: string[]): void {
  const failure = failureOf(program, ...args);
  if (failure !== undefined)
    throw new RoamError('launch-failed', `\`${program} ${args.join(' ')}\` failed: ${failure}.`, remedy);
}

const NO_SYSTEMD =
  'Log in as this user, by SSH and not by su or sudo. With no systemd, have any supervisor run `roam serve --service`.';

const systemd: Manager = {
  define: systemdUnit,
  pathOf: (name) => join(process.env.XDG_CONFIG_HOME || join(homedir(), '.config'), 'systemd/user', `${name}.service`),
  check: () => must(NO_SYSTEMD, 'systemctl', '--user', 'show-environment'),
  start(name) {
    if (!isLingering()) failureOf('loginctl', '--no-ask-password', 'enable-linger');
    const remedy = `\`journalctl --user -u ${name}\` says more.`;
    for (const words of [['daemon-reload'], ['enable', name], ['restart', name]])
      must(remedy, 'systemctl', '--user', ...words);
    return isLingering() ? [] : ['Run `sudo loginctl enable-linger $USER`, or your last logout ends every session.'];
  },
  stop: (name) => must(NO_SYSTEMD, 'systemctl', '--user', 'disable', '--now', name),
};

const domain = () => `gui/${process.getuid?.()}`;
const NO_DESKTOP = 'Log in at the Mac itself first. Without a desktop, use `roam up`.';

const launchd: Manager = {
  define: launchdJob,
  pathOf: (name) => join(homedir(), 'Library/LaunchAgents', `${name}.plist`),
  check: () => must(NO_DESKTOP, 'launchctl', 'print', domain()),
  start(name, path) {
    this.stop(name);
    // launchd takes a moment to let go of a job.
    for (let tries = 0; tries < 30 && failureOf('launchctl', 'print', `${domain()}/${name}`) === undefined; tries++)
      spawnSync('sleep', ['1']);
    must('Try again in a moment.', 'launchctl', 'bootstrap', domain(), path);
    return ["It runs while you are logged in at the Mac's desktop, so lock the screen rather than log out."];
  },
  stop: (name) => void failureOf('launchctl', 'bootout', `${domain()}/${name}`),
};

export const MANAGERS = { systemd, launchd };
