// Checks of this machine, and of roam's home folder.

import { existsSync, lstatSync, readdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Home } from '@roam/home/home';
import { askKeeper } from '@roam/home/server-launch';
import { examineServer, unresponsiveError } from '@roam/home/server-probe';
import { hasUserManager, isLingering } from '@roam/home/systemd';
import { MIB } from '@roam/protocol/limits';
import { DISK_FULL_BYTES, freeBytes } from '@roam/server/ops/disk';
import { DAMAGE_REMEDY, readDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { type CheckResult, failure, ok, runQuietly, type Variables, warning } from './finding.ts';

const LOW_BYTES = 2048 * MIB;
const SERVER_TIMEOUT_MS = 10_000;

/** Certificates, tokens and push services tolerate a clock that is wrong by about this much. */
const MAX_SKEW_MS = 60_000;

export function checkNode(): CheckResult {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number);
  const text = `${process.version}, at ${process.execPath}`;
  return major > 20 || (major === 20 && minor >= 19)
    ? ok(text)
    : failure(`${text}, is too old.`, 'Install Node 20.19 or later.');
}

export function checkPermissions(home: Home): CheckResult {
  if (!existsSync(home.root)) return ok(`${home.root} will be made at the first start.`);
  const inside = [home.root, home.sessions].flatMap((folder) =>
    existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [],
  );
  const isForeign = (path: string) =>
    ![process.getuid?.(), undefined].includes(lstatSync(path, { throwIfNoEntry: false })?.uid);
  const foreign = [home.root, ...inside].find(isForeign);
  if (foreign)
    return failure(
      `${foreign} belongs to another user.`,
      `Run \`sudo chown -R $USER\` on ${home.root}, and never run roam with sudo.`,
    );
  const open = [home.root, home.ownerKey, home.database].find(
    (path) => existsSync(path) && statSync(path).mode & 0o077,
  );
  if (open) return failure(`Other users may read ${open}.`, 'Run `chmod go=` on it.');
  if (process.getuid?.() === 0)
    return warning('roam runs as root, and so does every agent.', 'Run roam as a normal user.');
  return ok(`Only you can access ${home.root}.`);
}

export function checkDatabase(home: Home): CheckResult {
  const result = readDatabase(home.database, MIGRATIONS, (database) =>
    database.pragma('quick_check', { simple: true }),
  );
  if (result === undefined || result === 'ok') return ok(result ? 'It is intact.' : 'There is none yet.');
  return failure(`${home.database} is damaged.`, DAMAGE_REMEDY);
}

export function checkDisk(folder: string): CheckResult {
  if (!existsSync(folder)) return checkDisk(dirname(folder));
  const free = freeBytes(folder);
  const text = `${free < LOW_BYTES ? `${Math.floor(free / MIB)} MB` : `${Math.floor(free / MIB / 1024)} GB`} are free.`;
  if (free >= LOW_BYTES) return ok(text);
  return (free < DISK_FULL_BYTES ? failure : warning)(
    `Only ${text}`,
    'Free some space. `roam prune` and `roam rm --merged` may help.',
  );
}

export async function checkService(home: Home): Promise<CheckResult> {
  const condition = await examineServer(home, SERVER_TIMEOUT_MS);
  if (condition.is === 'unresponsive') throw unresponsiveError(condition.process);
  const isServerRunning = condition.is === 'answering';
  const keeper = await askKeeper(home, { type: 'describe' });
  if (!keeper?.isService)
    return warning(
      `The server is ${isServerRunning ? '' : 'not '}running, and nothing starts it after a reboot.`,
      'Run `roam service install`.',
    );
  if (hasUserManager() && !isLingering())
    return warning('Your last logout would end every session.', 'Run `sudo loginctl enable-linger $USER`.');
  return isServerRunning
    ? ok('The server is running, as a service.')
    : warning('The service has no server running.', '`roam up` starts it, or says why it cannot.');
}

/** Compares the clock with the newest stored session, then with GitHub's, and as a last resort asks systemd about it. */
export async function checkClock(env: Variables, latestStored: string | undefined): Promise<CheckResult> {
  const remedy = 'Turn on network time, as with `sudo timedatectl set-ntp true`.';
  if (latestStored && Date.parse(latestStored) > Date.now() + MAX_SKEW_MS)
    return failure(`It has been set back: a session was created at ${latestStored}, which is in the future.`, remedy);

  const before = Date.now();
  const { stdout = '' } = await runQuietly(['gh', 'api', '--include', 'rate_limit'], env);
  const githubTime = Date.parse(/^date: (.+)/im.exec(stdout)?.[1] ?? '');
  const skew = Math.max(before - githubTime, githubTime - Date.now());
  if (skew > MAX_SKEW_MS) return failure(`It is ${Math.round(skew / 1000)} s away from GitHub's.`, remedy);
  if (!Number.isNaN(skew)) return ok("It agrees with GitHub's.");

  const { stdout: isSynchronized } = await runQuietly(
    ['timedatectl', 'show', '--property=NTPSynchronized', '--value'],
    env,
  );
  if (isSynchronized === 'yes') return ok('It follows network time.');
  if (isSynchronized === 'no') return warning('It does not follow network time.', remedy);
  return warning(
    `It says ${new Date().toISOString()}, and there is nothing to compare that with.`,
    'Check that this is the time in UTC.',
  );
}
