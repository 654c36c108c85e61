// Checks of what macOS keeps from a program that runs in the background: the Keychain, and some folders.

import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { realFolder } from '@roam/server/host/folders';
import { ask, type Outcome, ok, type Variables, warning } from './finding.ts';

const PROTECTED_IN_HOME = ['Desktop', 'Documents', 'Downloads', 'Library/Mobile Documents', 'Library/CloudStorage'];

/** Claude Code, gh and git keep their sign-ins there. `security` fails if the Keychain is locked and it cannot ask. */
export async function checkKeychain(env: Variables, security = '/usr/bin/security'): Promise<Outcome> {
  if ((await ask([security, 'show-keychain-info'], env)).exitCode === 0) return ok('It is unlocked for this login.');
  return warning(
    'It is locked for this login, as is usual over SSH. Under a server that starts from here, agents and gh look signed out.',
    "Run `roam service install` while you are logged in at the Mac's desktop, or `security unlock-keychain` and then `roam restart`.",
  );
}

/** The permission is for each app, so a terminal that can read a folder does not show that the service can. */
export function checkProtectedFolders(paths: string[], userHome: string): Outcome {
  const guarded = [...PROTECTED_IN_HOME.map((name) => join(realFolder(userHome), name)), '/Volumes'];
  // The usual file system ignores case.
  const isWithin = (path: string, folder: string) => `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  const affected = paths.filter((path) => guarded.some((folder) => isWithin(realFolder(path), folder)));
  if (affected.length === 0) return ok('No repository is in a folder that macOS protects.');
  return warning(
    `macOS protects ${affected.join(', ')}. Without your permission, sessions there get "Operation not permitted".`,
    `Use a folder such as ~/code, or give ${realpathSync(process.execPath)} Full Disk Access in System Settings, under Privacy & Security.`,
  );
}
