import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { readConfig } from '@roam/home/config';
import { createHome, findHome, type Home } from '@roam/home/home';
import { networkVariables } from '@roam/home/network-variables';
import { askKeeper } from '@roam/home/server-launch';
import { RoamError } from '@roam/protocol/errors';
import { ensureServer, stopServer } from '../server/local.ts';
import type { Service } from './definitions.ts';
import type { Manager } from './managers.ts';

const START_MS = 20_000;
const POLL_MS = 100;

/** Package managers keep Node in a folder that goes with its version, behind a link that stays. */
function lastingNode(folders: string[]): string {
  const isThisNode = (path: string) => existsSync(path) && realpathSync(path) === realpathSync(process.execPath);
  return folders.map((folder) => join(folder, 'node')).find(isThisNode) ?? process.execPath;
}

export function serviceFor(home: Home): Service {
  const isUsual = home.root === findHome({ XDG_STATE_HOME: process.env.XDG_STATE_HOME }).root;
  // What is under /run or /tmp lasts only as long as this login.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => /^\/(?!run\/user\/|tmp\/)/.test(folder));
  return {
    name: isUsual ? 'roam' : `roam-${createHash('sha256').update(home.root).digest('hex').slice(0, 8)}`,
    command: [lastingNode(folders), process.argv[1] ?? '', 'serve', '--service'],
    env: { ROAM_HOME: home.root, PATH: folders.join(delimiter) || '/usr/bin:/bin', ...networkVariables() },
    log: home.stderr,
  };
}

export async function installService(manager: Manager, home: Home) {
  const service = serviceFor(home);
  const path = manager.pathOf(service.name);
  manager.check();
  readConfig(home);
  createHome(home);
  mkdirSync(dirname(path), { recursive: true });
  // A proxy's URL may hold a password. The mode applies only to a new file.
  rmSync(path, { force: true });
  writeFileSync(path, manager.define(service), { mode: 0o600 });
  // A foreground `roam serve` would be in the service's way, and ends with its server.
  const wasRunning = await stopServer(home, {});
  try {
    const notes = manager.start(service.name, path);
    await serviceStarts(home, path);
    await ensureServer(home);
    return { name: service.name, path, notes };
  } catch (error) {
    if (wasRunning) await ensureServer(home).catch(() => {});
    throw error;
  }
}

async function serviceStarts(home: Home, path: string): Promise<void> {
  for (const deadline = Date.now() + START_MS; Date.now() < deadline; await delay(POLL_MS))
    if ((await askKeeper(home, { type: 'describe' }))?.isService) return;
  throw new RoamError(
    'launch-failed',
    `The service in ${path} does not start.`,
    'Run `roam serve --service` to see why.',
  );
}

export function uninstallService(manager: Manager, home: Home) {
  const { name } = serviceFor(home);
  const path = manager.pathOf(name);
  const wasInstalled = existsSync(path);
  if (wasInstalled) manager.stop(name);
  rmSync(path, { force: true });
  return { name, path, wasInstalled };
}
