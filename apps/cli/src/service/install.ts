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
import type { ServiceManager } from './managers.ts';

const START_MS = 20_000;
const POLL_MS = 100;

/**
 * Returns a path to this Node that survives upgrades. Package managers keep Node in a versioned folder, behind a link
 * on PATH that does not change.
 */
function stableNodePath(folders: string[]): string {
  const isThisNode = (path: string) => existsSync(path) && realpathSync(path) === realpathSync(process.execPath);
  return folders.map((folder) => join(folder, 'node')).find(isThisNode) ?? process.execPath;
}

export function describeService(home: Home): Service {
  const isDefaultHome = home.root === findHome({ XDG_STATE_HOME: process.env.XDG_STATE_HOME }).root;
  // Leave out relative folders, and folders under /run/user or /tmp, which last only as long as this login.
  const folders = (process.env.PATH ?? '').split(delimiter).filter((folder) => /^\/(?!run\/user\/|tmp\/)/.test(folder));
  return {
    name: isDefaultHome ? 'roam' : `roam-${createHash('sha256').update(home.root).digest('hex').slice(0, 8)}`,
    command: [stableNodePath(folders), process.argv[1] ?? '', 'serve', '--service'],
    env: { ROAM_HOME: home.root, PATH: folders.join(delimiter) || '/usr/bin:/bin', ...networkVariables() },
    log: home.stderr,
  };
}

export async function installService(manager: ServiceManager, home: Home) {
  const service = describeService(home);
  const path = manager.definitionPath(service.name);
  manager.check();
  readConfig(home);
  createHome(home);
  mkdirSync(dirname(path), { recursive: true });
  // The file must be private, because a proxy's URL may hold a password. Delete it first, since `mode` applies only to
  // a new file.
  rmSync(path, { force: true });
  writeFileSync(path, manager.define(service), { mode: 0o600 });
  // A foreground `roam serve` would block the service. Stopping its server makes it exit.
  const wasRunning = await stopServer(home, {});
  try {
    const notes = manager.start(service.name, path);
    await waitForService(home, path);
    await ensureServer(home);
    return { name: service.name, path, notes };
  } catch (error) {
    if (wasRunning) await ensureServer(home).catch(() => {});
    throw error;
  }
}

async function waitForService(home: Home, path: string): Promise<void> {
  for (const deadline = Date.now() + START_MS; Date.now() < deadline; await delay(POLL_MS))
    if ((await askKeeper(home, { type: 'describe' }))?.isService) return;
  throw new RoamError(
    'launch-failed',
    `The service in ${path} does not start.`,
    'Run `roam serve --service` to see why.',
  );
}

export function uninstallService(manager: ServiceManager, home: Home) {
  const { name } = describeService(home);
  const path = manager.definitionPath(name);
  const wasInstalled = existsSync(path);
  if (wasInstalled) manager.stop(name);
  rmSync(path, { force: true });
  return { name, path, wasInstalled };
}
