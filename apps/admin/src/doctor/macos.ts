// Checks of what macOS withholds from a program that runs in the background: the Keychain, and protected folders.

import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { realFolder } from '@roam/server/platform/folders';
import { type CheckResult, ok, runQuietly, type Variables, warning } from './finding.ts';

const PROTECTED_IN_HOME = ['Desktop', 'Documents', 'Downloads', 'Library/Mobile Documents', 'Library/CloudStorage'];

/** Claude Code, gh and git keep credentials in the Keychain. `security` fails if that is locked and it cannot prompt. */
export async function checkKeychain(env: Variables, security = '/usr/bin/security'): Promise<CheckResult> {
  if ((await runQuietly([security, 'show-keychain-info'], env)).exitCode === 0)
    return ok('It is unlocked for this login.');
  return warning(
    'It is locked for this login, as is usual over SSH. If you start the server from this login, agents and gh will appear signed out.',
    "Run `roam service install` while you are logged in at the Mac's desktop, or `security unlock-keychain` and then `roam restart`.",
  );
}

/** Goes by the paths and does not try to read them. macOS grants access per app, so a read from here would prove nothing. */
export function checkProtectedFolders(paths: string[], userHome: string): CheckResult {
  const guarded = [...PROTECTED_IN_HOME.map((name) => join(realFolder(userHome), name)), '/Volumes'];
  // The default file system on macOS ignores case.
  const isWithin = (path: string, folder: string) => `${path}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase());
  const affected = paths.filter((path) => guarded.some((folder) => isWithin(realFolder(path), folder)));
  if (affected.length === 0) return ok('No repository is in a folder that macOS protects.');
  return warning(
    `macOS protects ${affected.join(', ')}. Without your permission, sessions there get "Operation not permitted".`,
    `Use a folder such as ~/code, or give ${realpathSync(process.execPath)} Full Disk Access in System Settings, under Privacy & Security.`,
  );
}
